local permissions = require("tracker.lib.permissions")

---@type Command
return {
  overrides = "core:prolong",
  who = "everyone",
  tags = permissions.ACTING,
  before = function(ctx, args)
    permissions.check_controls_all(ctx, args.targets, args.effect)
  end,
}
