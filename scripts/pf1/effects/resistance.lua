---@type Effect
return {
  name = "Resistance",
  icon = "🧿",
  description = "+1 resistance bonus on saves.",
  tags = { "spell" },
  duration = "1m",
  stacking = "strongest",
  modifiers = { { stat = "saves", add = 1, type = "resistance" } },
}
