---@type Effect
return {
  name = "Stasis",
  tags = { "magic" },
  duration = "10m",
  stacking = "ignore",
  pauses = { "magic", "debuff" },
  blocks = "action",
}
