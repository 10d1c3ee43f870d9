local staff = require("core.lib.staff")

---@type Command
return {
  description = "Give a character to a player",
  who = "gm",
  despite = "all",
  args = {
    { name = "name", type = "character" },
    { name = "player", type = "player", keyword = "to" },
  },
  run = function(ctx, args)
    local former = args.name.player
    args.name.player = args.player
    staff.reply(ctx, args.player, game.text("{player} now plays **{name}**.", args))
    staff.tell(ctx, former ~= args.player and former or nil, game.text("You no longer play {name}.", args))
  end,
}
