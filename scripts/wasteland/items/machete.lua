---@type Item
return {
  name = "Machete",
  icon = "🗡️",
  description = "+5 strength, and its cuts may bleed.",
  slot = "hand",
  modifiers = { { stat = "strength", add = 5 } },
  fields = { inflicts = { effect = "bleeding", odds = 0.3 } },
}
