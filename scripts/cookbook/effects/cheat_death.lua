---@type Effect
return {
  name = "Cheat Death",
  tags = { "magic" },
  priority = -100,
  stacking = "ignore",
  on_damage = function(effect, target, hit)
    if hit.amount >= target.hp then
      hit.amount = target.hp - 1
      target:tell("{name} cheats death.", { name = target })
      effect:remove()
    end
  end,
}
