---@type Effect
return {
  name = "Poison",
  bearers = "character",
  tags = { "debuff" },
  stacking = "add",
  add_by = "dose",
  fields = { dose = 3 },
  on_tick = function(effect, target)
    local dose = effect.dose
    effect.dose = dose - 1
    if effect.dose <= 0 then
      effect:remove()
    end
    target:damage(dose)
  end,
}
