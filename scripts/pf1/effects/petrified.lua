---@type Effect
return {
  name = "Petrified",
  icon = "🗿",
  description = "Turned to stone, and counts as unconscious.",
  tags = { "condition" },
  stacking = "strongest",
  implies = { "unconscious" },
  modifiers = { { stat = "speed", at_most = 0 } },
}
