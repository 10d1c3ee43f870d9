---@type Effect
return {
  name = "Aiming",
  stacking = "ignore",
  ends_on = "cookbook:attack",
  modifiers = { { stat = "power", multiply = 2 } },
}
