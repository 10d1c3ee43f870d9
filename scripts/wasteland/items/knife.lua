---@type Item
return {
  name = "Knife",
  icon = "🔪",
  description = "+2 strength.",
  slot = "hand",
  modifiers = { { stat = "strength", add = 2 } },
}
