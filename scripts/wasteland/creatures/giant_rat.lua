local loot = require("wasteland.lib.loot")

---@type Creature
return {
  name = "Giant Rat",
  icon = "🐀",
  description = "The size of a pram, and filthy.",
  stats = { max_hp = 14, strength = 1 },
  fields = {
    inflicts = { effect = "infected", odds = 0.3 },
    loot = loot.from("giant_rat"),
  },
}
