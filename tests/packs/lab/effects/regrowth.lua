---@type Effect
return {
  name = "Regrowth",
  stacking = "strongest",
  strongest_by = "power",
  fields = { power = 1 },
  modifiers = {
    {
      stat = "might",
      add = function(effect)
        return effect.power
      end,
    },
  },
  on_tick = function(effect, target)
    target:heal(effect.power)
  end,
}
