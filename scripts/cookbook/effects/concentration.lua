---@type Effect
return {
  name = "Concentration",
  duration = "10m",
  max_stacks = 1,
  ends_on = "cannot_act",
  after_damage = function(effect, target, hit)
    if hit.amount > 0 and game.roll("d20") < math.max(10, hit.amount / 2) then
      target:tell("{name} loses concentration.", { name = target })
      effect:remove()
    end
  end,
}
