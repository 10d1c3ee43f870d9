-- Prints a creature's record as the book does, for the importer of pf1 to read.
local html = require("psrd.lib.html")
local printed = require("tracker.lib.import.printed")

local blocks = {}

-- Each line's labels and keys, by turns. The record's own text follows each label.
-- translate: none
local OPENING = { { "Init", "init", "; Senses", "senses" }, { "Aura", "aura" } }
-- translate: none
local RANK = { { "XP", "xp" }, { "", "super_race", "", "level" } }
-- translate: none
local DEFENSE = {
  { "AC", "ac" },
  { "hp", "hp" },
  { "Fort", "fortitude", ", Ref", "reflex", ", Will", "will" },
  { "Defensive Abilities", "defensive_abilities" },
  { "DR", "dr" },
  { "Immune", "immune" },
  { "Resist", "resist" },
  { "SR", "sr" },
  { "Weaknesses", "weaknesses" },
}
-- translate: none
local OFFENSE = {
  { "Speed", "speed" },
  { "Melee", "melee" },
  { "Ranged", "ranged" },
  { "Space", "space" },
  { "Reach", "reach" },
  { "Special Attacks", "special_attacks" },
}
-- translate: none
local STATISTICS = {
  { "Str", "strength", ", Dex", "dexterity", ", Con", "constitution" },
  { "Int", "intelligence", ", Wis", "wisdom", ", Cha", "charisma" },
  { "Base Atk", "base_attack", "; CMB", "cmb", "; CMD", "cmd" },
  { "Feats", "feats" },
  { "Skills", "skills" },
  { "Racial Modifiers", "racial_modifiers" },
  { "Languages", "languages" },
  { "SQ", "special_qualities" },
  { "Gear", "gear" },
  { "Combat Gear", "combat_gear" },
  { "Other Gear", "other_gear" },
}
-- translate: none
local ECOLOGY = {
  { "Environment", "environment" },
  { "Organization", "organization" },
  { "Treasure", "treasure" },
}
local AFFLICTION = { "save", "onset", "frequency", "effect", "initial_effect", "secondary_effect", "cure" }
-- translate: none
local KINDS = { Extraordinary = "Ex", Supernatural = "Su", other = "Sp" }
-- translate: none
local HEADINGS = {
  defense = "DEFENSE",
  offense = "OFFENSE",
  statistics = "STATISTICS",
  ecology = "ECOLOGY",
  tactics = "tactics",
  abilities = "special abilities",
}

-- translate: none
--- The keys that have a place in a block, or that are no part of one.
local PLACED = printed.set({
  "name cr xp super_race level alignment size creature_type creature_subtype spells sections "
    .. "type subtype url source description",
})
for _, rows in ipairs({ OPENING, DEFENSE, OFFENSE, STATISTICS, ECOLOGY }) do
  for _, row in ipairs(rows) do
    for position = 2, #row, 2 do
      PLACED[row[position]] = true
    end
  end
end

---@param lines string[]
---@param heading string?
---@param record Values
---@param rows string[][]
local function add_section(lines, heading, record, rows)
  lines[#lines + 1] = heading
  for _, row in ipairs(rows) do
    local line = ""
    for position = 1, #row, 2 do
      local value = record[row[position + 1]]
      line = value and string.format("%s%s %s", line, row[position], html.text(value)) or line
    end
    lines[#lines + 1] = line ~= "" and line or nil
  end
end

--- A list of tables in some books, and one table in others.
---@param lines string[]
---@param spells table?
local function add_spells(lines, spells)
  for _, lists in ipairs(spells and (spells[1] and spells or { spells }) or {}) do
    local headed = {}
    for heading, list in pairs(lists) do
      table.insert(headed, heading:gsub("%f[%a]%l", string.upper) .. " " .. html.text(list))
    end
    table.sort(headed)
    table.move(headed, 1, #headed, #lines + 1, lines)
  end
end

--- A section with all that is below it, as running text.
---@param section Values
---@return string
local function prose(section)
  local kind = section.type == "ability"
    and (KINDS[section.ability_types and section.ability_types.ability_type] or KINDS.other)
  local parts = {
    kind and string.format("\n%s (%s)", section.name or "", kind)
      or section.type == "affliction" and section.name
      or "",
  }
  parts[#parts + 1] = section.body and html.text(section.body)
  for _, key in ipairs(AFFLICTION) do
    parts[#parts + 1] = section[key] and string.format("; %s %s", key:gsub("_", " "), html.text(section[key]))
  end
  parts[#parts + 1] = section.type == "affliction" and "." or nil
  for _, below in ipairs(section.sections or {}) do
    table.insert(parts, prose(below))
  end
  return (table.concat(parts, " "):gsub(" ([;.])", "%1"))
end

---@param lines string[]
---@param record Values
---@param name string
local function add_prose(lines, record, name)
  for _, section in ipairs(record.sections or {}) do
    if tostring(section.name):lower() == name then
      table.insert(lines, name:upper() .. "\n" .. prose(section))
    end
  end
end

--- Some books have fields of their own, which then become a note.
---@param lines string[]
---@param record Values
local function add_the_rest(lines, record)
  local rest = {}
  for key, value in pairs(record) do
    rest[#rest + 1] = not PLACED[key] and string.format("%s: %s", key:gsub("_", " "), html.text(value)) or nil
  end
  table.sort(rest)
  lines[#lines + 1] = #rest > 0 and "DESCRIPTION\n" .. table.concat(rest, "; ") or nil
end

--- Such as `Large Humanoid (giant)`.
---@param record Values
---@return string
function blocks.kind(record)
  local kind = string.format("%s %s", record.size or "", record.creature_type or "")
  return html.text(
    record.creature_subtype and string.format("%s (%s)", kind, record.creature_subtype) or kind
  )
end

---@param record Values
---@return string
function blocks.print(record)
  local title = string.format("%s CR %s", record.name, record.cr or "-")
  local lines = { html.text(title) }
  add_section(lines, nil, record, RANK)
  table.insert(lines, string.format("%s %s", record.alignment or "", blocks.kind(record)))
  add_section(lines, nil, record, OPENING)
  add_section(lines, HEADINGS.defense, record, DEFENSE)
  add_section(lines, HEADINGS.offense, record, OFFENSE)
  add_spells(lines, record.spells)
  add_prose(lines, record, HEADINGS.tactics)
  add_section(lines, HEADINGS.statistics, record, STATISTICS)
  add_section(lines, HEADINGS.ecology, record, ECOLOGY)
  add_prose(lines, record, HEADINGS.abilities)
  add_the_rest(lines, record)
  return table.concat(lines, "\n")
end

return blocks
