---@type Effect
return {
  name = "Dark Pact",
  secret = true,
  stacking = "ignore",
  modifiers = { { stat = "power", add = 8 } },
}
