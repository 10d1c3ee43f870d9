local vitals = require("pf1.lib.vitals")

---@type Effect
return {
  name = "Stable",
  icon = "🩹",
  description = "Unconscious, but no longer dying. Rolls each hour to wake.",
  tags = { "condition", "vital" },
  stacking = "refresh",
  fields = { tended = true },
  implies = { "unconscious" },
  every = "1h",
  on_apply = function(_, target)
    target:remove("dying")
  end,
  on_tick = function(effect, target)
    if vitals.recovery_check(target, "wake") then
      target:apply("disabled")
      effect:remove()
    elseif not effect.tended then
      vitals.slip(target)
    end
  end,
}
