---@type Command
return {
  description = "Take a rest",
  who = "characters",
  run = function(ctx)
    ctx:reply("{name} rests.", { name = ctx.character })
    game.emit("cookbook:rest", ctx.character)
  end,
}
