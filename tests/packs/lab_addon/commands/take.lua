---@type Command
return {
  description = "Pick up an item that lies here",
  who = "characters",
  args = { { name = "item", type = "item", in_place = true } },
  run = function(ctx, args)
    args.item:move(ctx.character)
  end,
}
