---@type Effect
return {
  name = "Drenched",
  modifiers = { { stat = "speed", add = -20 } },
}
