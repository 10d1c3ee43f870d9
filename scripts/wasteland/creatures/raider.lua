local loot = require("wasteland.lib.loot")

---@type Creature
return {
  name = "Raider",
  icon = "🥷",
  description = "Wants your boots, and has a blade to ask with.",
  stats = { max_hp = 32, strength = 3 },
  fields = {
    inflicts = { effect = "bleeding", odds = 0.35 },
    loot = loot.from("raider"),
  },
}
