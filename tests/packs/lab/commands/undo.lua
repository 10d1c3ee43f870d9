---@type Command
return {
  description = "Take back the last command",
  who = "gm",
  world = "tables",
  run = function(ctx)
    ctx:reply("Undid /{verb}.", { verb = game.undo() or game.refuse("There is nothing to undo.") })
  end,
}
