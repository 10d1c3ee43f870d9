---@type Creature
return {
  name = "Warden",
  icon = "🤖",
  description = "A security robot with no one left to guard. Come armed, armoured and well.",
  stats = { max_hp = 80, strength = 8, armour = 3 },
  immune = { "wound", "poison", "disease" },
  fields = {
    inflicts = { effect = "burning", odds = 0.3 },
    loot = { { item = "radio_valve" }, { item = "scrap", count = 8 } },
    stays_home = true,
  },
}
