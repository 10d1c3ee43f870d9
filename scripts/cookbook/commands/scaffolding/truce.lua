---@type Command
return {
  description = "End your fight",
  who = "characters",
  kind = "self",
  despite = "all",
  run = function(ctx)
    local encounter = ctx.character.encounter or game.refuse("You are not in a fight.")
    ctx:reply("The fight is over.")
    encounter:finish()
  end,
}
