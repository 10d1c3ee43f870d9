---@type Item
return {
  name = "Blowtorch",
  icon = "🕯️",
  description = "+3 strength, and may set things on fire.",
  slot = "hand",
  modifiers = { { stat = "strength", add = 3 } },
  fields = { inflicts = { effect = "burning", odds = 0.5 } },
}
