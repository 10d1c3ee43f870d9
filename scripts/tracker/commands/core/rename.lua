local permissions = require("tracker.lib.permissions")

---@type Command
return {
  overrides = "core:rename",
  who = "everyone",
  tags = permissions.EDITING,
  before = function(ctx, args)
    permissions.check_owns(ctx, args.name)
  end,
}
