---@type Effect
return {
  name = "Bleeding",
  icon = "🩸",
  tags = { "affliction", "wound" },
  duration = "5 ticks",
  stacking = "independent",
  fields = { damage = 2 },
  on_tick = { damage = "damage" },
}
