---@type Effect
return {
  name = "Merry",
  modifiers = { { stat = "power", add = 1 } },
}
