local vitals = require("pf1.lib.vitals")

---@type Command
return {
  extends = "tracker:remove_one",
  before = function(ctx, args)
    vitals.before_removal(ctx, args.effect.bearer, args.effect.definition)
  end,
}
