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
    args.name.player = args.player
    ctx:reply("{player} now plays **{name}**.", args)
  end,
}
