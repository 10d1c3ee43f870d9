local food = require("wasteland.lib.food")

---@type Item
return {
  name = "Canned Beans",
  icon = "🥫",
  description = "The tin outlived the company.",
  tags = { "food" },
  fields = { heals = 10, stamina = 20 },
  on_use = food.eat,
}
