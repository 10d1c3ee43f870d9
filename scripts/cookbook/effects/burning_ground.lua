---@type Effect
return {
  name = "Burning Ground",
  duration = "30m",
  stacking = "refresh",
  aura = "scorched",
}
