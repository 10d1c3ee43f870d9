---@type Effect
return {
  name = "Weary",
  tags = { "debuff" },
  stacking = "ignore",
  ends_on = "cookbook:rest",
  modifiers = { { stat = "power", add = -2 } },
}
