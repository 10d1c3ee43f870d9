---@type Effect
return {
  name = "Artifact",
  stacking = "add",
  add_by = "uses",
  fields = { uses = 1 },
  before_apply = {
    effects = "debuff",
    run = function(effect, _, application)
      application.cancel = "an artifact wards it off"
      effect.uses = effect.uses - 1
      if effect.uses <= 0 then
        effect:remove()
      end
    end,
  },
}
