local loot = require("wasteland.lib.loot")

---@type Creature
return {
  name = "Marsh Viper",
  icon = "🐍",
  description = "Thin, quick and venomous.",
  stats = { max_hp = 18, strength = 2 },
  immune = { "poison" },
  fields = { inflicts = { effect = "poisoned", odds = 0.5 }, loot = loot.from("marsh_viper") },
}
