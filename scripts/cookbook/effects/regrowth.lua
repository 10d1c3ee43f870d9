---@type Effect
return {
  name = "Regrowth",
  bearers = "character",
  tags = { "magic" },
  duration = "1m",
  stacking = "refresh",
  every = "20s",
  speed = function(_, target)
    return target:stat("speed") / 100
  end,
  on_tick = { heal = 5 },
}
