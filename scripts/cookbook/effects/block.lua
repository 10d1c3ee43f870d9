---@type Effect
return {
  name = "Block",
  priority = -10,
  stacking = "add",
  add_by = "points",
  fields = { points = 10 },
  on_damage = function(effect, _, hit)
    local absorbed = math.min(effect.points, hit.amount)
    hit.amount = hit.amount - absorbed
    effect.points = effect.points - absorbed
    if effect.points <= 0 then
      effect:remove()
    end
  end,
}
