---@type Effect
return {
  name = "Concealment",
  icon = "🌫️",
  description = "One hit in five misses.",
  tags = { "situation" },
  stacking = "strongest",
  modifiers = { { stat = "miss_chance", at_least = 20 } },
}
