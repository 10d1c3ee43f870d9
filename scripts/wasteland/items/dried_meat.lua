local food = require("wasteland.lib.food")

---@type Item
return {
  name = "Dried Meat",
  icon = "🥓",
  description = "Best not to ask.",
  tags = { "food" },
  fields = { heals = 15, stamina = 15 },
  on_use = food.eat,
}
