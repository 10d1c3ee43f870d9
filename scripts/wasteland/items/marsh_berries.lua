local food = require("wasteland.lib.food")

---@type Item
return {
  name = "Marsh Berries",
  icon = "🫐",
  description = "Some of them are poisonous.",
  tags = { "food" },
  fields = { heals = 8, stamina = 15, inflicts = { effect = "poisoned", odds = 0.4 } },
  on_use = food.eat,
}
