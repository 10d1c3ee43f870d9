local permissions = require("tracker.lib.permissions")
local roster = require("tracker.lib.roster")

---@type Command
return {
  overrides = "core:set",
  description = "Set a character's HP, base stats, class or party",
  who = "everyone",
  tags = permissions.EDITING,
  before = function(ctx, args)
    local character = args.name
    permissions.check_owns(ctx, character)
    if args.stats.hp and not ctx.is_gm and not settings.players_act then
      game.refuse("Only the GM can change HP at this table.")
    end
    local given = roster.take_profile(args.stats)
    if given.class or given.party then
      roster.describe(character, given)
      local profile = roster.profile(character)
      local values = { name = character, class = profile.class or "none", party = profile.party or "none" }
      ctx:reply("**{name}**: class {class}, party {party}.", values)
    end
  end,
}
