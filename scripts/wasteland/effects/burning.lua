---@type Effect
return {
  name = "Burning",
  icon = "🔥",
  tags = { "affliction", "fire" },
  duration = "3 ticks",
  fields = { damage = 4 },
  on_tick = { damage = "damage" },
}
