---@type Command
return {
  description = "Start an encounter in this order, and give the first turn",
  who = "gm",
  args = { { name = "members", type = "characters" } },
  run = function(ctx, args)
    ctx.place:begin(args.members):next()
  end,
}
