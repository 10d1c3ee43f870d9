---@type Effect
return {
  name = "Radiation",
  icon = "☣️",
  tags = { "affliction" },
  duration = "10 ticks",
  fields = { damage = 1 },
  on_tick = function(effect, target)
    target:damage(effect.damage)
  end,
}
