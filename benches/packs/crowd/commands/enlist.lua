---@type Command
return {
  description = "Start as a survivor with three afflictions, or as one who is starving",
  args = { { name = "starving", type = "text", optional = true } },
  run = function(ctx, args)
    local character =
      ctx.place:spawn({ name = ctx.player.name, player = ctx.player, hp = args.starving and 1 })
    for _, effect in ipairs(args.starving and {} or { "bleeding", "poisoned", "radiation" }) do
      character:apply(effect, { duration = "100 ticks", fields = { damage = 1 } })
    end
  end,
}
