---@type Effect
return {
  name = "Nettle Rash",
  icon = "🌿",
  description = "Takes a little HP at each tick.",
  duration = "3 ticks",
  stacking = "refresh",
  -- Defaults, which an application can change: /apply nettle rash Scout damage=5
  fields = { damage = 2 },
  on_tick = function(effect, target)
    target:damage(effect.damage)
  end,
}
