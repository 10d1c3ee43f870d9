local loot = require("wasteland.lib.loot")

---@type Creature
return {
  name = "Warden",
  icon = "🤖",
  description = "A security robot with no one left to guard. Come armed, armoured and well.",
  stats = { max_hp = 80, strength = 8, armour = 3 },
  immune = { "wound", "poison", "disease" },
  fields = {
    inflicts = { effect = "burning", odds = 0.3 },
    loot = loot.from("warden"),
    stays_home = true,
  },
}
