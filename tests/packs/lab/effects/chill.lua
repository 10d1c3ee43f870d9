---@type Effect
return {
  name = "Chill",
  duration = "3 ticks",
  stacking = "refresh",
  on_tick = function(_, target)
    target:damage(1)
  end,
  on_remove = function(_, target, reason)
    if reason == "expired" then
      target:apply("mark", { duration = "10m" })
    end
  end,
}
