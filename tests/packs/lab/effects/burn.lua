---@type Effect
return {
  name = "Burn",
  icon = "🔥",
  tags = { "fire" },
  duration = "3 ticks",
  fields = { damage = 2 },
  on_tick = function(effect, target)
    target:damage(effect.damage * settings.heat)
  end,
}
