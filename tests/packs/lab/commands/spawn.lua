---@type Command
return {
  description = "Make a creature from its definition",
  who = "gm",
  args = { { name = "creature", type = "creature" } },
  run = function(ctx, args)
    ctx.place:spawn({ creature = args.creature, keeper = ctx.player })
  end,
}
