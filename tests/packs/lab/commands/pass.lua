---@type Command
return {
  description = "Move the table's clock",
  who = "gm",
  world = "tables",
  args = { { name = "length", type = "duration" } },
  run = function(_, args)
    game.pass(args.length)
  end,
}
