---@type Effect
return {
  name = "Radiation",
  icon = "☣️",
  tags = { "affliction" },
  duration = "10 ticks",
  fields = { damage = 1 },
  on_tick = { damage = "damage" },
}
