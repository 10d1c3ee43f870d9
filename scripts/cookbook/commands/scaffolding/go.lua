---@type Command
return {
  description = "Go to another place",
  world = "shared",
  who = "characters",
  args = { { name = "place", type = "place" } },
  run = function(ctx, args)
    ctx:reply("You go to the {place}.", args)
    ctx.character:move(game.place(args.place))
  end,
}
