---@type Effect
return {
  name = "Slow",
  tags = { "magic", "debuff" },
  duration = "10m",
  stacking = "refresh",
  modifiers = { { stat = "speed", multiply = 0.5 } },
}
