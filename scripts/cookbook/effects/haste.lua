---@type Effect
return {
  name = "Haste",
  tags = { "magic" },
  duration = "10m",
  stacking = "refresh",
  opposes = { "slow" },
  modifiers = { { stat = "speed", multiply = 2 } },
}
