-- Announces each of its hooks, so that scenarios can see which ran.

---@param hook string
---@return fun(effect: EffectInstance, target: Character)
local function report(hook)
  return function(_, target)
    target.place:announce("probe: {hook} {target}", { hook = hook, target = target })
  end
end

---@type Effect
return {
  name = "Probe",
  stacking = "refresh",
  on_apply = report("on_apply"),
  on_reapply = report("on_reapply"),
  on_tick = report("on_tick"),
  on_turn_start = report("on_turn_start"),
  on_turn_end = report("on_turn_end"),
  on_damage = report("on_damage"),
  on_heal = report("on_heal"),
  on_restart = report("on_restart"),
  on_remove = function(effect, target, reason)
    report("on_remove " .. reason)(effect, target)
  end,
}
