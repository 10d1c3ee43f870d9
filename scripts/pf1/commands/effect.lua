local bonuses = require("pf1.lib.bonuses")
local inflicting = require("tracker.lib.inflicting")

---@type Command
return {
  extends = "tracker:effect",
  args = inflicting.ARGS,
  before = function(ctx, args)
    args.stats.type = args.stats.type and bonuses.spelling(tostring(args.stats.type))
    inflicting.before(ctx, args)
  end,
  after = inflicting.after,
}
