---@type Effect
return {
  name = "Displacement",
  icon = "🪞",
  description = "Half of the hits miss.",
  tags = { "spell" },
  duration = "5 rounds",
  stacking = "strongest",
  modifiers = { { stat = "miss_chance", at_least = 50 } },
}
