---@type Effect
return {
  name = "Rallied",
  modifiers = { { stat = "power", add = 3 } },
}
