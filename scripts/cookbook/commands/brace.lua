---@type Command
return {
  description = "Gain 10 Block",
  who = "characters",
  despite = { "fighting" },
  cost = { stamina = 4 },
  run = function(ctx)
    ctx:reply("You brace yourself.")
    ctx.character:apply("block")
  end,
}
