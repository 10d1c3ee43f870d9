-- Special attacks, auras and poisons, as powers and counters. Their text stays as a note, for its ranges and exceptions.
local drafts = require("tracker.lib.import.drafts")
local harms = require("pf1.lib.import.harms")
local printed = require("tracker.lib.import.printed")

local specials = {}

local DICE = "%d+d%d+[+-]?%d*"
local UNITS = { "round", "minute", "hour", "day" }

-- What the universal rules say of each, where the block gives only its figures.
---@type table<string, { on?: string, types?: string, save?: string, effect?: string, duration?: string }>
local KNOWN = {
  ["breath weapon"] = { on = "many", types = "", save = "ref" },
  trample = { on = "many", types = "bludgeoning", save = "ref" },
  ["tail sweep"] = { on = "many", types = "bludgeoning", save = "ref" },
  constrict = { types = "bludgeoning" },
  rend = { types = "slashing" },
  ["death roll"] = { types = "bludgeoning" },
  ["swallow whole"] = { types = "bludgeoning" },
  ["channel negative energy"] = { on = "many", types = "negative", save = "will" },
  burn = { types = "fire" },
  paralysis = { effect = "pf1:paralyzed", save = "fort" },
  distraction = { effect = "pf1:nauseated", save = "fort", duration = "1 round" },
  stench = { on = "many", effect = "pf1:sickened", save = "fort" },
  ["frightful presence"] = { on = "many", effect = "pf1:shaken", save = "will", duration = "5d6 rounds" },
}
local MANEUVERS = { grab = "grab in a fight", trip = "trip" }
-- translate: none
local SHORTENED = { ["br. weapon"] = "breath weapon", ["b. weapon"] = "breath weapon" }
local CONDITIONS =
  { sleep = "asleep", nausea = "nauseated", unconsciousness = "unconscious", paralysis = "paralyzed" }
local AFFLICTION_WORDS = { freq = "frequency", rd = "round", rds = "rounds", min = "minute", hr = "hour" }
-- translate: none
local STATES =
  printed.set({ "blinded confused dazed exhausted fatigued nauseated paralyzed sickened staggered" })

--- The first length of time, such as `1d4+1 rounds`.
---@param text string
---@return string?
local function length_of(text)
  for amount, word in text:gmatch("(%d[%dd+]*) (%a+)") do
    if table.find(UNITS, (word:gsub("s$", ""))) then
      return amount .. " " .. word
    end
  end
end

--- The damage among the figures of a special attack.
---@param details string
---@param types string
---@return string?
local function damage_of(details, types)
  for _, entry in ipairs(printed.list(details)) do
    local dice = entry:find("^" .. DICE) and harms.sum(harms.pieces(entry), types) or ""
    if dice ~= "" then
      return dice
    end
  end
  local dice, word = details:match("(" .. DICE .. ") points of (%a+) damage")
  local harm = dice and harms.read(dice .. " " .. word)
  return harm and harm.rest == "" and harms.dice(harm) or nil
end

---@param name string
---@param details string
---@return Power?
local function power_of(name, details)
  local known, dc = KNOWN[name], details:match("dc (%d%d?)")
  local levels = name == "energy drain" and details:match("(%d) level")
  if levels then
    return { name = name, effect = "pf1:energy_drained", fields = { levels = tonumber(levels) } }
  elseif name == "channel positive energy" and details:find(DICE) then
    return { name = name, on = "many", heal = details:match(DICE) }
  elseif name == "bleed" and details:find("^%d%d?$") then
    return { name = name, effect = "pf1:bleed", fields = { damage = tonumber(details) } }
  elseif known == nil or known.save and dc == nil then
    return nil
  end
  local save = details:match("%f[%a](fort)%A") or details:match("(fort)itude") or known.save
  ---@type Power
  local power = {
    name = name,
    on = known.on --[[@as any]],
    effect = known.effect,
  }
  power.save = known.save and string.format("%s %s", save, dc)
  if known.effect then
    power.duration = length_of(details) or known.duration
    return power.duration and power
  end
  power.damage = damage_of(details, known.types or "")
  power.save = power.save and not details:find("negates") and power.save .. " half" or power.save
  return power.damage and power
end

--- Acts on one entry of Special Attacks, Aura or SQ, and says whether that leaves nothing of it.
---@param draft Draft
---@param block StatBlock
---@param entry string
---@return boolean
function specials.take(draft, block, entry)
  local lower = entry:lower()
  local name = printed.trim(lower:match("^[^%d(+]*"))
  local details = lower:sub(#name + 1):gsub("[()]", ",")
  local sneak = name == "sneak attack" and details:match("^[ ,+]*(%d%d?)d6,?$")
  if sneak then
    draft.sheet.stats["tracker:sneak_attack"] = tonumber(sneak)
    return true
  elseif not name:find("%a") then
    return false
  end
  name = SHORTENED[name] or name
  local ability = KNOWN[name] and drafts.called(block.abilities, name)
  local power = power_of(name, printed.trim(details))
    or ability and power_of(name, details .. "," .. printed.trim(ability.text):lower():gsub("[()]", ","))
  local uses = tonumber(details:match("(%d%d?)/day") or details:match("(%d%d?%d?) rounds/day") or "")
  local counter = uses and draft:add("counters", { name = name, max = uses })
  if power then
    power.spending = counter and counter.name or nil
    draft:add("powers", power)
  end
  return false
end

--- A length of time that may be in dice, at their average: a field holds no dice.
---@param text string
---@return string
local function usual_length(text)
  return (
    (length_of(text) or ""):gsub("^(%d+)d(%d+)%+?(%d*)", function(count, sides, bonus)
      return tostring(math.floor(tonumber(count) * (tonumber(sides) + 1) / 2) + (tonumber(bonus) or 0))
    end)
  )
end

--- The save of an affliction. Where a block names none, it is Fortitude.
---@param text string
---@return string? save
---@return string? dc
local function affliction_save(text)
  for _, entry in ipairs(printed.list(text, ";")) do
    local figures = entry:match("%f[%a]save%f[%A](.*)$") or entry:match("^fort.*$") or ""
    local before, dc, after = figures:gsub("dc", ""):match("^[: ]*(%a*)[. ]*(%d%d?)%f[%D] ?(%a*)")
    if dc then
      return before ~= "" and before or after == "will" and after or "fort", dc
    end
  end
end

--- Makes a power of `save Fort DC 14; frequency 1/round for 4 rounds; effect 1d2 Str; cure 1 save`.
---@param draft Draft
---@param ability SpecialAbility
function specials.take_affliction(draft, ability)
  local text = printed.trim(ability.text):lower()
  if not text:find("freq", 1, true) then
    return
  end
  text = text:gsub("%f[%a](%a+)%.?", AFFLICTION_WORDS):gsub("once per ", "1/")
  local save, dc = text:match("save:? (%a+)%.? dc (%d%d?)")
  if save == nil then
    save, dc = affliction_save(text)
  end
  local unit, lasting = text:match("frequency:? 1/(%a+)([^;,.]*)")
  local effect = text:match("[;,] effect:? ([^;.]*)")
  if not (save and effect and table.find(UNITS, unit) and (save:find("^fort") or save == "will")) then
    return
  end
  local damage, others = harms.sum(harms.pieces(effect:gsub(", cure.*", ""):gsub(" ?%b()", "")))
  local state = others[1] and others[1]:match("^%a+$")
  local fields = {
    damage = damage ~= "" and damage or nil,
    condition = CONDITIONS[state] or STATES[state] and state or nil,
    onset = usual_length(text:match("onset:? ([^;,]*)") or ""),
    frequency = "1 " .. unit,
    times = tonumber(lasting:match("for (%d%d?%d?) " .. unit) or "0"),
    cure = tonumber(text:match("cure:? (%d%d?)") or "0"),
  }
  local name = ability.name:lower()
  local is_poison = name:find("poison") or name:find("venom") or unit ~= "day" and not name:find("disease")
  if (fields.damage or fields.condition) and not name:find("curse") then
    draft:add("powers", {
      name = ability.name,
      effect = is_poison and "pf1:poison" or "pf1:disease",
      save = string.format("%s %s", save:sub(1, 4), dc),
      fields = fields,
    })
  end
end

--- What a word after "plus" stands for in a weapon's `rider`, if the rules can play it.
---@param draft Draft
---@param word string
---@return string?
function specials.rider(draft, word)
  local bleed = word:match("^(%d%d?) bleed$") or word:match("^bleed (%d%d?)$")
  local name = bleed and "bleed " .. bleed or word
  local power = drafts.called(draft.sheet.powers or {}, name)
  if MANEUVERS[word] then
    return MANEUVERS[word]
  elseif bleed and power == nil then
    power = draft:add("powers", { name = name, effect = "pf1:bleed", fields = { damage = tonumber(bleed) } })
  end
  for _, other in ipairs(draft.sheet.powers or {}) do
    power = power or other.effect == "pf1:" .. word and other or nil
  end
  -- A rend needs two hits, which the GM must see.
  return power and word ~= "rend" and power.name or nil
end

return specials
