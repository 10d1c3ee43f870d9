---@type Effect
return {
  name = "Blessed",
  tags = { "magic" },
  modifiers = { { stat = "power", add = 2, type = "blessing" } },
}
