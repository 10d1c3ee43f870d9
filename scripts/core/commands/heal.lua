local targets = require("core.lib.targets")

---@type Command
return {
  description = "Give back HP",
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
        return "{target} is dead, and cannot be healed."
      end
      return "{target} regains {given} HP ({health}).", { given = target:heal(args.amount) }
    end)
  end,
}
