local food = require("wasteland.lib.food")

---@type Item
return {
  name = "Clean Water",
  icon = "💧",
  description = "Boiled twice.",
  tags = { "food" },
  fields = { heals = 3, stamina = 30 },
  on_use = food.eat,
}
