---@type Effect
return {
  name = "Longstrider",
  icon = "👣",
  description = "10 feet more speed, as an enhancement bonus.",
  tags = { "spell" },
  duration = "1h",
  stacking = "strongest",
  modifiers = { { stat = "speed", add = 10, type = "enhancement" } },
}
