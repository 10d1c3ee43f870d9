local loot = require("wasteland.lib.loot")

---@type Creature
return {
  name = "Feral Dog",
  icon = "🐕",
  description = "All ribs and teeth. Its bite always draws blood.",
  stats = { max_hp = 16, strength = 1 },
  fields = {
    inflicts = { effect = "bleeding", odds = 1 },
    loot = loot.from("feral_dog"),
  },
}
