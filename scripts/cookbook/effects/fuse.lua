---@param effect EffectInstance
---@param target Character
local function explode(effect, target)
  effect:remove()
  target.place:announce("The bomb on {name} goes off!", { name = target })
  target:damage(30)
end

---@type Effect
return {
  name = "Fuse",
  bearers = "character",
  tags = { "debuff" },
  on_apply = function(effect)
    effect:set_timer("blast", "30s")
  end,
  timers = { blast = explode },
  events = { ["cookbook:attack"] = explode },
}
