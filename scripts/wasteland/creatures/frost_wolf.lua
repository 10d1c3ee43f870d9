local loot = require("wasteland.lib.loot")

---@type Creature
return {
  name = "Frost Wolf",
  icon = "🐺",
  description = "Its breath rimes the rocks.",
  stats = { max_hp = 40, strength = 5 },
  immune = { "cold" },
  fields = {
    inflicts = { effect = "frozen", odds = 0.5 },
    loot = loot.from("frost_wolf"),
  },
}
