---@type Effect
return {
  name = "Vigour",
  tags = { "magic" },
  duration = "10m",
  stacking = "refresh",
  modifiers = { { stat = "con", add = 4 } },
}
