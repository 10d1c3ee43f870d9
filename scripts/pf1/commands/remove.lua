local vitals = require("pf1.lib.vitals")

---@type Command
return {
  extends = "core:remove",
  before = function(ctx, args)
    for _, target in ipairs(args.targets) do
      vitals.before_removal(ctx, target, args.effect)
    end
  end,
}
