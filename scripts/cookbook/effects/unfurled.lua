---@type Effect
return {
  name = "Unfurled",
  duration = "1h",
  stacking = "refresh",
  aura = "rallied",
}
