local assignments = require("core.lib.assignments")
local effects = require("core.lib.effects")
local targets = require("core.lib.targets")

local OUTCOMES = {
  applied = "{target} gains {effect} ({time}).",
  refreshed = "{effect} on {target} is refreshed ({time}).",
  added = "{effect} on {target} builds up to {sum} ({time}).",
  extended = "{effect} on {target} is extended ({time}).",
  ignored = "{target} already has {effect}.",
  immune = "{target} is immune to {effect}.",
  opposed = "{effect} meets its opposite on {target}, and the two cancel out.",
  unfit = "{effect} cannot be put on {target}.",
  dead = "{target} is dead.",
}

---@type Command
return {
  description = "Put an effect on characters or items",
  who = "gm",
  despite = "all",
  paged = true,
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
    { name = "secret", type = "flag", description = "Keeps it from the players" },
  },
  run = function(ctx, args)
    local fields = assignments.fields(args.effect, args.fields)
    local options = { duration = args.duration, source = args.source, fields = fields, secret = args.secret }
    -- For the `after` of packs that extend this command.
    args.landed = {}
    local has_secret = false
    targets.each(ctx, args.targets, function(target)
      local effect, outcome, reason = target:apply(args.effect, options)
      args.landed[#args.landed + 1] = effect
      has_secret = has_secret or effect ~= nil and effect.secret
      local label = effect and effects.label(effect) or effects.named(ctx, args.effect)
      local sum = outcome == "refreshed" and effect and effects.sum(effect)
      return OUTCOMES[sum and "added" or outcome] or "{effect} does not take hold on {target}: {reason}.",
        {
          effect = args.secret and game.secret(label) or label,
          time = effect and effects.time_left(effect) or game.term("over at once"),
          sum = sum,
          reason = game.term(reason or "cancelled"),
        }
    end)
    if has_secret and not ctx.is_gm then
      ctx:reply("Only the GM is told what comes of that.", {}, { private = true })
    end
    return args.landed
  end,
}
