---@type Effect
return {
  name = "Antimagic",
  tags = { "magic" },
  duration = "10m",
  stacking = "refresh",
  aura = "antimagic_field",
}
