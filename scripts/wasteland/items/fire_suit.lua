---@type Item
return {
  name = "Fire Suit",
  icon = "🧯",
  description = "+3 armour, and immunity to Burning.",
  slot = "body",
  modifiers = { { stat = "armour", add = 3 } },
  immune = { "fire" },
}
