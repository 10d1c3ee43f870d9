---@type Effect
return {
  name = "Venom",
  duration = "2 ticks",
  stacking = "extend",
  on_tick = function(_, target)
    target:damage(1)
  end,
}
