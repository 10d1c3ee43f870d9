---@type Effect
return {
  name = "Fear",
  tags = { "debuff" },
  duration = "10m",
  stacking = "refresh",
  modifiers = { { stat = "power", add = -4 } },
}
