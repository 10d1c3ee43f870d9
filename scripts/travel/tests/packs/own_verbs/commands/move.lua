---@type Command
return {
  description = "Pay the toll, and travel",
  who = "characters",
  args = { { name = "place", type = "place" } },
  run = function(ctx, args)
    ctx.character:damage(1)
    ctx:call("travel:move", args)
  end,
}
