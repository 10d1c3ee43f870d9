local food = require("wasteland.lib.food")

---@type Item
return {
  name = "Raw Meat",
  icon = "🥩",
  description = "It may carry an infection.",
  tags = { "food" },
  fields = { heals = 12, stamina = 10, inflicts = { effect = "infected", odds = 0.5 } },
  on_use = food.eat,
}
