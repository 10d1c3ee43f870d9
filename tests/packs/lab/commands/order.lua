---@type Command
return {
  description = "Order drinks",
  args = {
    { name = "drink", type = "choice", choices = { "tea", "tea cake", "coffee" } },
    { name = "count", type = "integer", min = 1, max = 9, prompt = "How many?" },
  },
  run = function(ctx, args)
    ctx:reply("Ordered {count} of {drink}.", args)
  end,
}
