local bonuses = require("pf1.lib.bonuses")

---@type Command
return {
  extends = "tracker:effect",
  before = function(_, args)
    args.stats.type = args.stats.type and bonuses.spelling(tostring(args.stats.type))
  end,
}
