---@type Effect
return {
  name = "Rage",
  duration = "10m",
  stacking = "refresh",
  ends_on = "encounter_end",
  modifiers = { { stat = "power", add = 5 } },
}
