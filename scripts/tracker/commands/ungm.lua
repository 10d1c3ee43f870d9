---@type Command
return {
  description = "Make a GM a player again",
  world = "tables",
  who = "gm",
  despite = "all",
  args = { { name = "player", type = "player" } },
  run = function(ctx, args)
    if not args.player.is_gm then
      game.refuse("{player} is not a GM.", args)
    end
    args.player.is_gm = false
    for _, player in ipairs(game.players()) do
      if player ~= args.player and player.is_gm then
        ctx:reply("{player} is no longer a GM.", args)
        return
      end
    end
    game.refuse("A table needs a GM. Name another with /gm first.")
  end,
}
