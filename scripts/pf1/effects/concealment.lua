---@type Effect
return {
  name = "Concealment",
  icon = "🌫️",
  description = "One hit in five misses.",
  tags = { "situation", "shelter" },
  stacking = "strongest",
  modifiers = { { stat = "miss_chance", at_least = 20 } },
}
