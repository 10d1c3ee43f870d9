local food = require("wasteland.lib.food")

---@type Item
return {
  name = "Glowcap",
  icon = "🍄",
  description = "A filling mushroom, and radioactive.",
  tags = { "food" },
  fields = { heals = 8, stamina = 40, inflicts = { effect = "radiation", odds = 1 } },
  on_use = food.eat,
}
