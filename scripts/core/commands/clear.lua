local effects = require("core.lib.effects")
local targets = require("core.lib.targets")

---@type Command
return {
  description = "Take every effect away",
  who = "gm",
  despite = "all",
  paged = true,
  args = { { name = "targets", type = "bearers" } },
  run = function(ctx, args)
    targets.each(ctx, args.targets, function(target)
      return effects.remove(target) and "Cleared the effects of {target}." or "{target} has no effects."
    end)
  end,
}
