local targets = require("core.lib.targets")

---@type Command
return {
  description = "Deal damage",
  who = "gm",
  despite = "all",
  paged = true,
  args = {
    { name = "amount", type = "number", min = 0 },
    { name = "targets", type = "characters" },
  },
  run = function(ctx, args)
    targets.each(ctx, args.targets, function(target)
      if not target.alive then
        return "{target} is dead already."
      end
      return "{target} takes {taken} damage ({health}).", { taken = target:damage(args.amount) }
    end)
  end,
}
