---@type Item
return {
  name = "Hazmat Suit",
  icon = "🥽",
  description = "+1 armour, and immunity to Radiation.",
  slot = "body",
  modifiers = { { stat = "armour", add = 1 } },
  immune = { "radiation" },
}
