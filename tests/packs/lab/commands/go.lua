---@type Command
return {
  description = "Go to another place",
  who = "characters",
  world = "shared",
  args = { { name = "place", type = "place" } },
  run = function(ctx, args)
    ctx.character:move(game.place(args.place))
  end,
}
