---@type Command
return {
  description = "Pass the turn in your fight, whoever has it",
  who = "characters",
  kind = "self",
  despite = "all",
  run = function(ctx)
    local encounter = ctx.character.encounter or game.refuse("You are not in a fight.")
    ctx:reply("The turn passes.")
    encounter:next()
  end,
}
