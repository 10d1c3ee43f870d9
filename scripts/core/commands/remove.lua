local effects = require("core.lib.effects")
local targets = require("core.lib.targets")

---@type Command
return {
  description = "Take every stack of an effect away",
  who = "gm",
  despite = "all",
  args = {
    { name = "effect", type = "effect", improvised = true },
    { name = "targets", type = "bearers" },
  },
  run = function(ctx, args)
    targets.each(ctx, args.targets, function(target)
      local values = { effect = args.effect.label }
      if effects.remove(target, args.effect) then
        return "Removed {effect} from {target}.", values
      elseif not args.effect.improvised and target:has(args.effect) then
        return "{effect} on {target} is implied by another effect: remove that one.", values
      end
      return "{target} has no {effect}.", values
    end)
  end,
}
