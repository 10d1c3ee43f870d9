local assignments = require("core.lib.assignments")
local effects = require("core.lib.effects")
local permissions = require("tracker.lib.permissions")
local targets = require("core.lib.targets")

local MOST_MODIFIERS = 32

---@param ctx Context
---@param given Values
---@return { stat: Id, add: number, type?: string }[]
local function modifiers_from(ctx, given)
  local bonus_type = given.type and tostring(given.type):lower()
  given.type = nil
  local amounts, hp = assignments.stats(ctx, given)
  if hp then
    game.refuse("An effect changes stats, and HP is not one. Use max_hp, /damage or /heal.")
  end
  local modifiers = {}
  for _, stat in ipairs(game.definitions("stat")) do
    if amounts[stat.id] then
      table.insert(modifiers, { stat = stat.id, add = amounts[stat.id], type = bonus_type })
    end
  end
  if #modifiers > MOST_MODIFIERS then
    game.refuse("An effect changes at most {most} stats.", { most = MOST_MODIFIERS })
  end
  return modifiers
end

---@type Command
return {
  description = "Make up an effect, with no file",
  world = "tables",
  who = "gm",
  despite = "all",
  args = {
    { name = "name", type = "name", prompt = "What is the effect called?" },
    { name = "targets", type = "bearers" },
    { name = "duration", type = "duration", keyword = "for", optional = true },
    { name = "source", type = "character", keyword = "by", optional = true },
    { name = "stats", type = "pairs", optional = true, description = "Such as init=+2 type=morale" },
  },
  run = function(ctx, args)
    local options = {
      name = args.name,
      modifiers = modifiers_from(ctx, args.stats),
      duration = args.duration,
      source = permissions.source(ctx, args.source),
    }
    -- For the `after` of packs that extend this command.
    args.landed = {}
    targets.each(ctx, args.targets, function(target)
      local effect, outcome, reason = target:apply("improvised", options)
      if effect == nil then
        return "{name} does not take hold on {target}: {reason}.",
          { name = args.name, reason = reason or outcome }
      end
      table.insert(args.landed, effect)
      return "{target} gains {effect} ({time}).",
        { effect = effects.label(effect), time = effects.time_left(effect) }
    end)
    return args.landed
  end,
}
