local loot = require("wasteland.lib.loot")

---@type Creature
return {
  name = "Ghoul",
  icon = "🧟",
  description = "It was somebody once. It glows a little.",
  stats = { max_hp = 36, strength = 4 },
  immune = { "radiation" },
  fields = {
    inflicts = { effect = "radiation", odds = 0.6 },
    loot = loot.from("ghoul"),
  },
}
