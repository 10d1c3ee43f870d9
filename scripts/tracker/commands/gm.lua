---@type Command
return {
  description = "Make a player a GM of this table too",
  world = "tables",
  who = "gm",
  despite = "all",
  args = { { name = "player", type = "player" } },
  run = function(ctx, args)
    args.player.is_gm = true
    ctx:reply("{player} is a GM of this table.", args)
  end,
}
