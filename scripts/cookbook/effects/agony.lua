---@type Effect
return {
  name = "Agony",
  bearers = "character",
  tags = { "magic", "debuff" },
  duration = "3 ticks",
  stacking = "refresh",
  per_source = true,
  on_tick = { damage = 2 },
}
