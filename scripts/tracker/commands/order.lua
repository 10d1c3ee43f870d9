local order = require("tracker.lib.order")

---@type Command
return {
  description = "Show the round, the order and whose turn it is",
  world = "tables",
  board = true,
  kind = "self",
  despite = "all",
  args = { { name = "page", type = "integer", min = 1, optional = true } },
  run = function(ctx, args)
    order.show(ctx, args.page)
  end,
}
