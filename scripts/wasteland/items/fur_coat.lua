---@type Item
return {
  name = "Fur Coat",
  icon = "🧣",
  description = "+2 armour, and immunity to Frozen.",
  slot = "body",
  modifiers = { { stat = "armour", add = 2 } },
  immune = { "cold" },
}
