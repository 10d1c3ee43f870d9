---@type Effect
return {
  name = "Disabled",
  icon = "🩼",
  description = "Staggered and at half speed. A standard action costs it 1 HP.",
  tags = { "condition", "vital" },
  stacking = "strongest",
  implies = { "staggered" },
  modifiers = { { stat = "speed", multiply = 0.5, round_to = 5 } },
}
