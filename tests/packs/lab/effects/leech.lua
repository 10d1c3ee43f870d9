---@type Effect
return {
  name = "Leech",
  on_tick = function(effect, target)
    local taken = target:damage(3)
    if effect.source then
      effect.source:heal(taken)
    end
  end,
}
