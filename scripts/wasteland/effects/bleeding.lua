---@type Effect
return {
  name = "Bleeding",
  icon = "🩸",
  tags = { "wound" },
  duration = "5 ticks",
  fields = { damage = 2 },
  on_tick = function(effect, target)
    target:damage(effect.damage)
  end,
}
