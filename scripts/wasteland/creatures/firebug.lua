local loot = require("wasteland.lib.loot")

---@type Creature
return {
  name = "Firebug",
  icon = "🪲",
  description = "A beetle that drinks fuel and spits it lit.",
  stats = { max_hp = 28, strength = 3, armour = 2 },
  immune = { "fire" },
  fields = {
    inflicts = { effect = "burning", odds = 0.4 },
    loot = loot.from("firebug"),
  },
}
