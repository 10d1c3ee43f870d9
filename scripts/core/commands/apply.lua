local assignments = require("core.lib.assignments")
local effects = require("core.lib.effects")
local targets = require("core.lib.targets")

local OUTCOMES = {
  applied = "{target} gains {effect} ({time}).",
  refreshed = "{effect} on {target} is refreshed ({time}).",
  extended = "{effect} on {target} is extended ({time}).",
  ignored = "{target} already has {effect}.",
  immune = "{target} is immune to {effect}.",
  dead = "{target} is dead.",
}

---@type Command
return {
  description = "Put an effect on characters or items",
  who = "gm",
  despite = "all",
  args = {
    { name = "effect", type = "effect" },
    { name = "targets", type = "bearers", description = "Names with commas between, NAME's ITEM, or all" },
    {
      name = "duration",
      type = "duration",
      keyword = "for",
      optional = true,
      description = "3 ticks, 1h 30m, 2 rounds, until end of NAME, or forever",
    },
    { name = "source", type = "character", keyword = "by", optional = true },
    { name = "fields", type = "pairs", optional = true, description = "Such as damage=3" },
  },
  run = function(ctx, args)
    local fields = assignments.fields(args.effect, args.fields)
    local options = { duration = args.duration, source = args.source, fields = fields }
    -- For the `after` of packs that extend this command.
    args.landed = {}
    targets.each(ctx, args.targets, function(target)
      local effect, outcome, reason = target:apply(args.effect, options)
      args.landed[#args.landed + 1] = effect
      return OUTCOMES[outcome] or "{effect} does not take hold on {target}: {reason}.",
        {
          effect = effect and effects.label(effect) or args.effect.label,
          time = effect and effects.time_left(effect) or "over at once",
          reason = reason or outcome,
        }
    end)
    return args.landed
  end,
}
