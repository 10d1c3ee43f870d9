-- Attacks as weapons, and Multiattack as a routine.
local printed = require("tracker.lib.import.printed")
local wording = require("srd5.lib.import.wording")

local strikes = {}

-- A rider with one of these depends on something that only the GM can see.
-- translate: none
local PROVISOS =
  { "moved", "instead", "advantage", "hit points", "grappled by", "small or smaller", "can grapple" }

---@param text string
---@return boolean
local function has_proviso(text)
  for _, proviso in ipairs(PROVISOS) do
    if text:find(proviso, 1, true) then
      return true
    end
  end
  return false
end

--- What follows a hit besides its damage: a save against something, or a condition outright.
---@param draft Draft
---@param weapon WeaponSpec
---@param text string
local function add_rider(draft, weapon, text)
  local first = wording.sentences(text)[1] or ""
  local is_save = first:find("saving throw") or first:find("following effect")
  local power = not has_proviso(first:match("^(.-)saving throw") or first) and wording.threat(text) or nil
  local effect = not is_save and not has_proviso(first) and wording.condition(first)
  if effect then
    power = { name = "", effect = effect, duration = wording.duration(first) }
  end
  if power then
    power.name = printed.name(weapon.name, #" effect") .. " effect"
    weapon.rider = draft:add("powers", power) and power.name or ""
  end
end

--- Takes `or 8 (1d10 + 3) slashing damage if used with two hands` off the front.
---@param text string
---@return string? dice
---@return string rest
local function take_two_hands(text)
  local dice, rest = wording.damage(text:match("^,? or (.*)$") or "")
  local after = dice
    and (
      rest:match("^ if used with two hands to make a melee attack(.*)$")
      or rest:match("^ if %a+ with two hands(.*)$")
    )
  return after and dice, after or text
end

--- Makes a weapon of an entry that is an attack, and says whether that leaves nothing of the entry.
---@param draft Draft
---@param entry Entry
---@param is_magic boolean
---@return WeaponSpec?
---@return boolean is_whole
function strikes.take(draft, entry, is_magic)
  local text = printed.trim(entry.text):lower()
  local kind, bonus, aim, hit = text:match("^([%a ]-) attack[%a ]*: ?([+-] ?%d%d?)(.-)hit: ?(.*)$")
  if kind == nil then
    return nil, false
  end
  local dice, rest = wording.damage(hit)
  local two_handed, further = take_two_hands(rest)
  local extra, after = wording.more_damage(further)
  local function marked(plain)
    return (is_magic or kind:find("spell")) and plain:gsub("ing%]", "ing magic]") or plain
  end
  ---@type WeaponSpec
  local weapon = {
    name = entry.name,
    dice = marked(dice or "0"),
    bonus = tonumber((bonus:gsub("[+ ]", ""))),
    ranged = not kind:find("melee"),
    extra = marked(table.concat(extra, "+")),
    rider = "",
  }
  if not draft:add("weapons", weapon, weapon.ranged and "(ranged)" or nil) then
    return nil, false
  end
  add_rider(draft, weapon, after)
  if two_handed then
    local other = table.clone(weapon)
    other.dice = marked(two_handed)
    draft:add("weapons", other, "(two hands)")
  end
  aim = printed.trim(
    (aim:gsub("^ to hit", ""):gsub(",? one target", ""):gsub(",? one creature%.", ""):gsub("[. ]+$", ""))
  )
  draft:note("Reach and range", aim ~= "reach 5 ft" and aim ~= "" and weapon.name .. " " .. aim or "")
  return weapon, not after:find("%w")
end

--- The weapon whose name starts here, in the singular or the plural, and where that ends.
---@param weapons WeaponSpec[]
---@param text string
---@param at integer
---@return WeaponSpec?
---@return integer
local function weapon_at(weapons, text, at)
  local found, ending = nil, at
  for _, weapon in ipairs(weapons) do
    local stem = weapon.name:lower():gsub("s$", ""):gsub("%p", "%%%0")
    local _, last = text:find("^" .. stem .. "e?s?%f[%A]", at)
    if last and last > ending then
      found, ending = weapon, last
    end
  end
  return found, ending
end

--- The first weapon that a text names.
---@param weapons WeaponSpec[]
---@param text string
---@return WeaponSpec?
function strikes.named(weapons, text)
  for at in text:gmatch("()%a+") do
    local weapon = weapon_at(weapons, text, at --[[@as integer]])
    if weapon then
      return weapon
    end
  end
end

--- Each weapon that a sentence names, with the number that came last before it, up to its first choice.
---@param weapons WeaponSpec[]
---@param sentence string
---@return { weapon: WeaponSpec, times: integer }[]
local function planned(weapons, sentence)
  local plans, times, passed = {}, nil, 0
  for at, word in sentence:gmatch("()(%w+)") do
    local weapon, last = weapon_at(weapons, sentence, at --[[@as integer]])
    if word == "or" and #plans > 0 then
      break
    elseif weapon and times and at > passed then
      table.insert(plans, { weapon = weapon, times = times })
      times, passed = nil, last
    else
      times = wording.number(word) or times
    end
  end
  return plans
end

--- Attacks that a sentence leaves open go to the melee weapons that it has not named.
---@param plans { weapon: WeaponSpec, times: integer }[]
---@param weapons WeaponSpec[]
---@param sentence string
local function fill(plans, weapons, sentence)
  local total = sentence:match("makes? (%w+) attacks")
    or sentence:match("makes? (%w+) melee attacks")
    or sentence:match("makes? (%w+) weapon attacks")
  local open, is_used = wording.number(total or "") or 0, {}
  for _, plan in ipairs(plans) do
    open, is_used[plan.weapon] = open - plan.times, true
  end
  for _, weapon in ipairs(weapons) do
    if open > 0 and not is_used[weapon] and not weapon.ranged and not weapon.name:find("two hands") then
      local times = sentence:find("different") and 1 or open
      table.insert(plans, { weapon = weapon, times = times })
      open = open - times
    end
  end
end

--- Sets the routine to the first way that Multiattack gives, and says whether it gives nothing else.
---@param draft Draft
---@param entry Entry
---@return boolean
function strikes.take_multiattack(draft, entry)
  local sentences, weapons = wording.sentences(printed.trim(entry.text):lower()), draft.sheet.weapons or {}
  for _, whole in ipairs(sentences) do
    local sentence = whole:match("%f[%a]makes? .*$") or ""
    local plans, names = planned(weapons, sentence), {}
    local named = #plans
    fill(plans, weapons, sentence)
    for position, plan in ipairs(plans) do
      names[position] = plan.times > 1 and string.format("%d %s", plan.times, plan.weapon.name)
        or plan.weapon.name
    end
    if #names > 0 then
      draft.sheet.routine = table.concat(names, ", ")
      local has_choice = printed.has_word(whole, "or") or printed.has_word(whole, "use") or whole:find("%(")
      return #sentences == 1 and named == #plans and not has_choice
    end
  end
  return false
end

return strikes
