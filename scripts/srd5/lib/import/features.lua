-- Traits, actions and legendary actions, as stats, weapons, powers and counters.
local counters = require("tracker.lib.counters")
local drafts = require("tracker.lib.import.drafts")
local printed = require("tracker.lib.import.printed")
local strikes = require("srd5.lib.import.strikes")
local wording = require("srd5.lib.import.wording")

local features = {}

local LEGENDARY, USUAL_LEGENDARY_ACTIONS, MOST_DAILY_SPELLS = "Legendary Actions", 3, 20

--- The traits that the rules know. Each says whether it leaves nothing of the text.
---@type table<string, fun(draft: Draft, text: string): boolean>
local TRAITS = {}

TRAITS["magic resistance"] = function(draft)
  draft.sheet.stats["srd5:magic_resistance"] = 1
  -- It also counts against magic that is no spell, which the rules cannot tell.
  return false
end

TRAITS["evasion"] = function(draft)
  draft.sheet.stats["tracker:evasion"] = 1
  return true
end

TRAITS["legendary resistance"] = function(draft)
  return drafts.called(draft.sheet.counters or {}, "Legendary Resistance") ~= nil
end

TRAITS["sneak attack"] = function(draft, text)
  draft.sheet.stats["tracker:sneak_attack"] = tonumber(text:match("%((%d%d?)d6%)") or "")
  return false
end

TRAITS["regeneration"] = function(draft, text)
  local amount, stoppers = text:match("regains (%d%d?%d?) hit points"), {}
  for word in (text:match("takes ([%a, ]-) damage") or ""):gmatch("%a+") do
    stoppers[#stoppers + 1] = word ~= "or" and word or nil
  end
  -- One that needs a hit point left cannot cheat death.
  local kind = text:find("dies only if") and "regeneration" or "fast_healing"
  draft.sheet.defences[kind] = amount
    and (#stoppers > 0 and amount .. "/" .. table.concat(stoppers, " or ") or amount)
  return false
end

--- The counter that `Recharge 5-6` or `3/Day` stands for, and whether that is all that the brackets say.
---@param draft Draft
---@param entry Entry
---@return Counter?
---@return boolean
local function add_counter(draft, entry)
  local limit = entry.limit:lower()
  local face, uses = limit:match("recharge ([1-6])"), limit:match("([1-9]%d?)/day")
  local reset = face and "recharge"
    or limit:find("short") and "short"
    or (uses or limit:find("long rest")) and "long"
  local counter = reset
    and draft:add(
      "counters",
      { name = entry.name, max = tonumber(uses) or 1, reset = reset, recharge = tonumber(face) }
    )
  return counter or nil, limit == "" or counter and not limit:find("[,;]") or false
end

--- The DC, slots by level, and a counter for each spell that has uses a day.
---@param draft Draft
---@param text string With its line ends.
local function add_spells(draft, text)
  local stats = draft.sheet.stats or {}
  stats["tracker:casting_dc"] = stats["tracker:casting_dc"] or tonumber(text:match("save dc%s(%d%d?)") or "")
  for level, slots in text:gmatch("([1-9])%a%a level %((%d%d?) slots?%)") do
    draft:add("counters", { name = counters.slot(level), max = tonumber(slots) }, "(second)")
  end
  for uses, listed in text:gsub("(%d+/day)", "\n%1"):gmatch("([1-9]%d?)/day[%a ]*: ([^\n]*)") do
    for _, spell in ipairs(printed.list(listed)) do
      local name = printed.trim(spell:match("^[%a '/-]*"))
      if name ~= "" and #draft.sheet.counters < MOST_DAILY_SPELLS then
        draft:add("counters", { name = name, max = tonumber(uses) })
      end
    end
  end
end

--- What an entry does by itself: a save against something, or healing.
---@param text string
---@return Power?
local function power_of(text)
  local power, healing =
    wording.threat(text), text:match("target[%a ]* regains %d+ %(([%dd +]+)%) hit points")
  if power then
    power.on = (text:find("each ") or 0) < (text:find("saving throw") or 0) + 40
        and text:find("each [^o]")
        and "many"
      or "one"
  end
  return power or healing and { name = "", heal = healing:gsub(" ", "") } or nil
end

--- An attack, a copy of one of its actions, a threat of its own, or else only the cost.
---@param draft Draft
---@param entry Entry
---@param text string
---@param weapon WeaponSpec?
---@return boolean is_whole
local function add_legendary(draft, entry, text, weapon)
  local cost, power =
    entry.limit:lower():match("costs (%d) action") or "1", not weapon and power_of(text) or nil
  weapon = weapon
    or power == nil and text:find("makes") and strikes.named(draft.sheet.weapons or {}, text:match("makes.*"))
    or nil
  local used = drafts.called(
    draft.sheet.powers or {},
    text:match("uses its ([%a ]+)") or text:match("uses ([%a ]+)") or ""
  )
  power = weapon and { name = "", weapon = weapon.name } or power or table.clone(used or {}) --[[@as Power]]
  power.name, power.when, power.spending = entry.name, "between", cost .. " " .. LEGENDARY
  power.on = power.on or not (power.weapon or power.heal or power.save) and "self" or nil
  draft:add("powers", power, "(legendary)")
  if not drafts.called(draft.sheet.counters or {}, LEGENDARY) then
    draft:add("counters", { name = LEGENDARY, max = USUAL_LEGENDARY_ACTIONS, reset = "turn" })
  end
  return weapon ~= nil
    and text:find("^the [%a ]+ makes %a+ [%a ]*attack[%a ]*%.$") ~= nil
    and not printed.has_word(text, "or")
end

---@param draft Draft
---@param entry Entry
---@param is_magic boolean
---@param shared Counter? That of the entry which this one is a choice of.
---@return boolean is_whole
---@return Counter?
local function add_entry(draft, entry, is_magic, shared)
  local text, counter, is_plain = printed.trim(entry.text):lower(), add_counter(draft, entry)
  local trait = TRAITS[entry.name:lower()]
  if trait then
    return trait(draft, text) and is_plain
  elseif entry.name:lower():find("spellcasting") then
    add_spells(draft, (entry.text:gsub("\n(%l)", " %1"):lower()))
    return false
  end
  local weapon, is_whole = strikes.take(draft, entry, is_magic)
  if entry.section == LEGENDARY then
    return add_legendary(draft, entry, text, weapon)
  end
  local price = counter or shared
  local power = weapon and price and { name = "", weapon = weapon.name } or not weapon and power_of(text)
  if power then
    power.name, power.spending = entry.name, price and price.name
    draft:add("powers", power)
  end
  return is_whole and is_plain, text:find("one of the following") and counter or nil
end

---@param draft Draft
---@param entry Entry
local function open_section(draft, entry)
  local text = entry.text:lower()
  local uses = entry.section == LEGENDARY
    and (text:match("uses: ([1-9])") or text:match("([1-9]) legendary action"))
  if uses then
    draft:add("counters", { name = LEGENDARY, max = tonumber(uses), reset = "turn" })
  end
  draft:note(entry.section, entry.text)
end

---@param draft Draft
---@param entry Entry
local function note(draft, entry)
  local remarks = { entry.limit ~= "" and entry.limit or nil }
  remarks[#remarks + 1] = entry.section ~= "Traits" and entry.section ~= "Actions" and entry.section:lower()
    or nil
  draft:note(
    entry.name,
    #remarks > 0 and string.format("(%s) %s", table.concat(remarks, "; "), entry.text) or entry.text
  )
end

---@param draft Draft
---@param entries Entry[]
function features.read(draft, entries)
  local is_magic, multiattack, shared = false, nil, nil
  for _, entry in ipairs(entries) do
    is_magic = is_magic or printed.trim(entry.text):find("weapon attacks are magical") ~= nil
  end
  for _, entry in ipairs(entries) do
    if entry.name == "" then
      open_section(draft, entry)
    elseif entry.name:lower() == "multiattack" and multiattack == nil then
      multiattack = entry
    else
      -- Fire Breath is one of the Breath Weapons, and Change Shape is not.
      shared = shared and shared.name:find(entry.name:match("%a*$"), 1, true) and shared or nil
      local is_whole, offered = add_entry(draft, entry, is_magic, shared)
      shared = offered or shared
      if not is_whole then
        note(draft, entry)
      end
    end
  end
  if multiattack and not (strikes.take_multiattack(draft, multiattack) and multiattack.limit == "") then
    note(draft, multiattack)
  end
end

return features
