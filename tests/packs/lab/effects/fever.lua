-- Worsens on a period of its own, by assigning to a field.
---@type Effect
return {
  name = "Fever",
  duration = "3 ticks",
  every = "2h",
  fields = { damage = 1 },
  on_tick = function(effect, target)
    target:damage(effect.damage)
    effect.damage = effect.damage * 10
  end,
}
