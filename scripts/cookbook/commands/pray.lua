---@type Command
return {
  description = "Regain 20 HP, once a day",
  who = "characters",
  run = function(ctx)
    ctx:reply("You pray, and regain {healed} HP.", { healed = ctx.character:heal(20) })
    ctx.character:apply("prayed")
  end,
}
