---@type Effect
return {
  name = "Poisoned",
  icon = "💀",
  tags = { "affliction", "poison" },
  duration = "6 ticks",
  fields = { damage = 3 },
  on_tick = { damage = "damage" },
}
