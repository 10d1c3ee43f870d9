local permissions = require("tracker.lib.permissions")

---@type Command
return {
  overrides = "core:apply",
  who = "everyone",
  tags = permissions.SPENDING,
  before = function(ctx, args)
    args.source = permissions.source(ctx, args.source)
    permissions.check_reaches(ctx, args.source, args.targets)
  end,
}
