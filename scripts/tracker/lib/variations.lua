-- What /do changes of a power for one use, as for a spell that is cast from a higher slot.
local counters = require("tracker.lib.counters")
local damage = require("tracker.lib.damage")
local damage_types = require("tracker.lib.damage_types")
local threats = require("tracker.lib.threats")

local variations = {}

local ARGS = {
  counters.SPENDING,
  damage.argument("extra", "Dice to add to its damage or healing this time", "extra"),
  threats.SPELL,
}

--- A command's own arguments, and then these.
---@param own Argument[]
---@return Argument[]
function variations.arguments(own)
  return table.move(ARGS, 1, #ARGS, #own + 1, own)
end

--- Hands them on from one command's arguments to another's.
---@param from Values
---@param to Values
---@return Values to
function variations.pass(from, to)
  for _, argument in ipairs(ARGS) do
    to[argument.name] = from[argument.name]
  end
  return to
end

--- Dice without a type take that of the dice which they are added to.
---@param dice string|number
---@param extra string|number
---@return string
local function added(dice, extra)
  local label = not tostring(extra):find("[", 1, true) and tostring(dice):match("%b[]")
  return string.format("%s + %s%s", tostring(dice), tostring(extra), label or "")
end

--- The power as it is used this time.
---@param power Power
---@param args Values
---@return Power
function variations.of(power, args)
  local varied, key = table.clone(power), power.damage and "damage" or "heal"
  varied.spending, varied.spell_level = args.spending or power.spending, args.spell_level or power.spell_level
  if args.extra and power[key] == nil then
    game.refuse("{name} has no damage or healing of its own to add to.", power)
  elseif args.extra then
    varied[key] = added(power[key], damage_types.in_english(tostring(args.extra)))
  end
  return varied
end

return variations
