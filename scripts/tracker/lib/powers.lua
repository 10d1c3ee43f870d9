-- A power is something that a character can do, written down once: a spell, a breath, a stance.
-- Using one runs the commands that a GM would have typed, so it can do nothing that they cannot.
local counters = require("tracker.lib.counters")
local effects = require("core.lib.effects")
local entries = require("tracker.lib.entries")
local report = require("tracker.lib.report")
local ruleset = require("tracker.lib.ruleset")
local terms = require("tracker.lib.terms")
local weapons = require("tracker.lib.weapons")

local powers = {}

--- Its values are as they would be typed.
---@class Power
---@field name string
---@field on? "self"|"one"|"many" By default `one`.
---@field damage? string|number
---@field heal? string|number
---@field weapon? string It is an attack with this.
---@field effect? string The id of one to apply. Without it, `fields` or a `duration` make one up.
---@field fields? Values The pairs of /apply or /effect.
---@field duration? string It may start with dice, as in `1d4 rounds`.
---@field save? string
---@field ends? string
---@field spell_level? integer
---@field concentration? boolean
---@field spending? string Such as `2 Ki`.
---@field when? "between"|number Offered between other members' turns, or on this count.

powers.kept = entries("powers", '{owner} has no power "{typed}".{hint}')

--- Makes one, or replaces the one of that name.
---@param character Character
---@param power Power
function powers.set(character, power)
  powers.kept:put(character, power.name, power)
end

--- Takes one away, and with it a counter of its name that nothing else spends.
---@param character Character
---@param name string
function powers.remove(character, name)
  powers.kept:put(character, name, nil)
  for _, other in ipairs(powers.kept:all(character)) do
    if other.spending and game.fold((counters.read_price(other.spending))) == game.fold(name) then
      return
    end
  end
  counters.kept:put(character, name, nil)
end

--- Whether the /effect that is running comes from a power of this character, and was not typed.
---@param character Character
---@return boolean
function powers.is_in_use(character)
  return character.data.is_using_power == true
end

---@param power Power
---@return boolean
local function has_effect(power)
  return power.effect ~= nil or power.duration ~= nil or power.fields ~= nil
end

--- Whether it is more likely meant for an ally than for a foe.
---@param power Power
---@return boolean
function powers.is_kind(power)
  local tags = power.effect and game.definition("effect", power.effect).tags or {}
  return not (power.damage or power.weapon or power.save or power.ends or tags.hostile or tags.condition)
end

--- What a stance has put on its owner. Using it again ends that.
---@param owner Character
---@param power Power
---@return EffectInstance?
function powers.stance(owner, power)
  if power.on ~= "self" or power.duration or not has_effect(power) then
    return nil
  end
  for _, effect in ipairs(effects.stored(owner)) do
    local is_own = effect.definition.id == power.effect or power.effect == nil and effect.name == power.name
    if is_own and effect.remaining.unit == "forever" then
      return effect
    end
  end
end

---@param owner Character
---@param power Power
---@return boolean
function powers.is_affordable(owner, power)
  if power.spending == nil then
    return true
  end
  local name, amount = counters.read_price(power.spending)
  local counter = counters.kept:get(owner, name)
  return counter ~= nil and counter.left >= amount
end

--- Pays for it, and says that it is used.
---@param owner Character
---@param power Power
---@param lines Lines
function powers.pay(owner, power, lines)
  table.insert(
    lines,
    game.text("✨ {name} uses **{power}**.", { name = owner, power = terms.power(power.name) })
  )
  if power.spending then
    table.insert(lines, counters.spend(owner, counters.read_price(power.spending)))
  end
end

---@param ctx Context
---@param owner Character
---@param power Power
---@param targets Character[]
local function inflict(ctx, owner, power, targets)
  local args = {
    targets = targets,
    source = owner,
    duration = power.duration and power.duration:gsub("^%d+d%d+[+-]?%d*", function(dice)
      return tostring(math.max(game.roll(dice), 1))
    end),
    save = power.save,
    ends = power.ends,
    spell_level = power.spell_level,
    -- Spell resistance has had its roll against the damage.
    nosr = power.damage ~= nil and power.spell_level ~= nil and ruleset.current().shrugs_off ~= nil or nil,
    casting = power.concentration and power.name or nil,
  }
  if power.damage and power.save then
    -- They have saved already, against the damage.
    local repeats = power.save:lower():find("repeat")
      or power.effect and game.definition("effect", power.effect).tags.affliction
    args.save, args.ends = nil, power.ends or repeats and power.save or nil
  end
  if power.effect then
    args.effect, args.fields = power.effect, power.fields
    ctx:call("apply", args)
  else
    args.name, args.stats = power.name, power.fields
    owner.data.is_using_power = true
    ctx:call("effect", args)
    if owner.exists then
      owner.data.is_using_power = nil
    end
  end
end

--- Attacks each target, and returns those who were hit and are still there.
---@param ctx Context
---@param owner Character
---@param power Power
---@param targets Character[]
---@return Character[]
local function attack(ctx, owner, power, targets)
  local struck = {}
  for _, target in ipairs(targets) do
    local args = { attacker = owner, target = target, weapon = weapons.required(owner, power.weapon) }
    if ctx:call(weapons.rules().command, args) and target.exists and target.alive then
      table.insert(struck, target)
    end
  end
  return struck
end

---@param ctx Context
---@param owner Character
---@param power Power
---@param targets Character[]
function powers.use(ctx, owner, power, targets)
  local lines = {}
  powers.pay(owner, power, lines)
  report.send(lines, ctx)
  targets = power.weapon and attack(ctx, owner, power, targets) or targets
  if #targets == 0 and power.weapon then
    return
  end
  if power.heal then
    ctx:call("heal", { amount = power.heal, targets = targets, source = owner })
  end
  if power.damage then
    local save = power.save and power.save:gsub("%s*[Rr]epeat", "")
    targets = ctx:call("damage", {
      amount = power.damage,
      targets = targets,
      source = owner,
      save = save,
      spell_level = power.spell_level,
    })
  end
  if has_effect(power) and #targets > 0 then
    inflict(ctx, owner, power, targets)
  end
end

---@param price string
---@return Text
local function worded_price(price)
  local amount, name = price:match("^(%d+ )(.+)$")
  return game.join({ amount or "", game.term(name or price) }, "")
end

-- Each has a key, its template, and perhaps what words its value.
---@type { [1]: string, [2]: string, [3]: function? }[]
local DETAILS = {
  { "weapon", "an attack with {value}" },
  { "damage", "{value} damage", terms.within },
  { "heal", "heals {value}", terms.within },
  { "duration", "for {value}", terms.length },
  { "save", "save {value}", terms.within },
  { "ends", "ends {value}", terms.within },
  { "spell_level", "spell {value}" },
  { "concentration", "concentration" },
  { "spending", "spends {value}", worded_price },
}

---@param power Power
---@return Text[]
local function worded_pairs(power)
  local fields, keys, shown = power.fields or {}, {}, {}
  for key, value in pairs(fields) do
    keys[#keys + 1] = value ~= "" and key or nil
  end
  table.sort(keys)
  for position, key in ipairs(keys) do
    local value = fields[key]
    local is_bonus = power.effect == nil and type(value) == "number" and value > 0
    value = type(value) == "string" and terms.length(value) or value
    shown[position] =
      game.text(is_bonus and "{key}=+{value}" or "{key}={value}", { key = key, value = value })
  end
  return shown
end

--- Its name and all that it does, for a sheet.
---@param power Power
---@return Text
function powers.describe(power)
  local details, pairs_shown = {}, worded_pairs(power)
  if power.effect then
    table.insert(details, game.term(game.definition("effect", power.effect).label))
  end
  details[#details + 1] = #pairs_shown > 0 and game.join(pairs_shown, " ") or nil
  for _, detail in ipairs(DETAILS) do
    local value = power[detail[1]]
    local is_until = detail[1] == "duration" and tostring(value):find("^until")
    value = value and detail[3] and detail[3](value) or value
    details[#details + 1] = value and game.text(is_until and "{value}" or detail[2], { value = value }) or nil
  end
  if power.when then
    table.insert(details, game.text(power.when == "between" and "between turns" or "on count {when}", power))
  end
  return game.text(
    #details > 0 and "{name} ({details})" or "{name}",
    { name = terms.power(power.name), details = details }
  )
end

return powers
