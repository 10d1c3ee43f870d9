---@type Effect
return {
  name = "Brawler",
  icon = "🥊",
  description = "+2 strength.",
  tags = { "perk" },
  stacking = "ignore",
  modifiers = { { stat = "strength", add = 2 } },
}
