local permissions = require("tracker.lib.permissions")

---@type Command
return {
  overrides = "core:damage",
  who = "everyone",
  tags = permissions.ACTING,
  before = function(ctx, args)
    permissions.check_reaches(ctx, ctx.character, args.targets)
  end,
}
