---@type Command
return {
  description = "Burn somebody for 12",
  who = "characters",
  despite = { "fighting" },
  cost = { mana = 8 },
  cooldown = "10s",
  args = { { name = "target", type = "character" } },
  run = function(ctx, args)
    if not args.target.alive then
      game.refuse("{target} is dead.", args)
    end
    ctx:reply("You hurl fire at {target}.", args)
    args.target:damage(12, { source = ctx.character })
  end,
}
