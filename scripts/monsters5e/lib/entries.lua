-- Prints a record of 5e-database as the book does, for the importer of srd5 to read.
local entries = {}

local ABILITIES = { "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma" }
local FRACTIONS = { [0.125] = "1/8", [0.25] = "1/4", [0.5] = "1/2" }
-- translate: none
local SECTIONS = {
  { "special_abilities", "Traits" },
  { "actions", "Actions" },
  { "bonus_actions", "Bonus Actions" },
  { "reactions", "Reactions" },
  { "legendary_actions", "Legendary Actions" },
}

--- The first is its own. The others hold with a shield, a spell or in another form.
---@param classes Values[]|number Older files have only the number.
---@return string
local function armor_class(classes)
  if type(classes) == "number" then
    return tostring(classes)
  end
  local remarks = {}
  for position, class in ipairs(classes) do
    local sources =
      { class.spell and class.spell.name or class.condition and class.condition.name or class.desc }
    for _, armor in ipairs(class.armor or {}) do
      table.insert(sources, armor.name)
    end
    local source = #sources > 0 and table.concat(sources, ", ") or class.type
    if position > 1 then
      table.insert(remarks, string.format("%d with %s", class.value, source))
    elseif #sources > 0 then
      table.insert(remarks, source)
    end
  end
  return classes[1].value .. (#remarks > 0 and string.format(" (%s)", table.concat(remarks, "; ")) or "")
end

--- Such as `30 ft., fly 60 ft.` from a table of speeds or senses.
---@param distances Values
---@return string
local function distances_of(distances)
  local listed = {}
  for key, value in pairs(distances) do
    local name = key:gsub("_", " ")
    table.insert(listed, value == true and name or key == "walk" and value or name .. " " .. tostring(value))
  end
  table.sort(listed)
  return table.concat(listed, ", ")
end

---@param record Values
---@param prefix string
---@return string
local function proficiencies(record, prefix)
  local listed = {}
  for _, entry in ipairs(record.proficiencies or {}) do
    local name = entry.proficiency.name:match("^" .. prefix .. ": (.*)$")
    listed[#listed + 1] = name and string.format("%s %+d", name, entry.value)
  end
  return table.concat(listed, ", ")
end

---@param usage Values?
---@return string
local function limit_of(usage)
  if usage == nil then
    return ""
  elseif usage.min_value then
    return string.format(" (Recharge %s)", usage.min_value < 6 and usage.min_value .. "-6" or "6")
  elseif usage.rest_types then
    return string.format(" (Recharges after a %s rest)", table.concat(usage.rest_types, " or "))
  end
  return usage.times and string.format(" (%d/Day)", usage.times) or ""
end

---@param record Values
---@param kind string
---@param challenge string
---@return string[]
local function top_of(record, kind, challenge)
  local scores, conditions = {}, {}
  for position, ability in ipairs(ABILITIES) do
    scores[position] = string.format("%s %d", ability:sub(1, 3):upper(), record[ability] or 10)
  end
  for position, condition in ipairs(record.condition_immunities or {}) do
    conditions[position] = condition.name
  end
  local lines = { record.name, string.format("%s, %s", kind, record.alignment or "unaligned") }
  -- translate: none
  for _, line in ipairs({
    { "Armor Class ", armor_class(record.armor_class) },
    { "Hit Points ", string.format("%d (%s)", record.hit_points, record.hit_points_roll or record.hit_dice) },
    { "Speed ", distances_of(record.speed or {}) },
    { "", table.concat(scores, " ") },
    { "Saving Throws ", proficiencies(record, "Saving Throw") },
    { "Skills ", proficiencies(record, "Skill") },
    { "Damage Vulnerabilities ", table.concat(record.damage_vulnerabilities or {}, "; ") },
    { "Damage Resistances ", table.concat(record.damage_resistances or {}, "; ") },
    { "Damage Immunities ", table.concat(record.damage_immunities or {}, "; ") },
    { "Condition Immunities ", table.concat(conditions, ", ") },
    { "Senses ", distances_of(record.senses or {}) },
    { "Languages ", record.languages or "" },
    { "Challenge ", string.format("%s (%d XP)", challenge, record.xp or 0) },
  }) do
    lines[#lines + 1] = line[2] ~= "" and line[1] .. line[2] or nil
  end
  return lines
end

---@param record Values
---@return BestiaryEntry
function entries.of(record)
  local challenge = FRACTIONS[record.challenge_rating] or tostring(record.challenge_rating)
  local kind = string.format("%s %s", record.size, record.type)
    .. (record.subtype and " (" .. record.subtype .. ")" or "")
  local lines = top_of(record, kind, challenge)
  for _, section in ipairs(SECTIONS) do
    lines[#lines + 1] = record[section[1]] and section[2]
    for _, entry in ipairs(record[section[1]] or {}) do
      -- A name may have brackets of its own, which the limit then joins.
      local name = (entry.name .. limit_of(entry.usage)):gsub("%) %(", "; ")
      table.insert(lines, string.format("%s. %s", name, entry.desc))
    end
  end
  return {
    title = record.name:gsub(", (.*)$", " (%1)"),
    indexed = record.name,
    about = string.format("CR %s %s", challenge, kind),
    block = table.concat(lines, "\n"),
  }
end

return entries
