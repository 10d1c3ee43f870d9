local recovery = require("tracker.lib.recovery")
local vitals = require("pf1.lib.vitals")

---@type Effect
return {
  name = "Dying",
  icon = "🪦",
  description = "Unconscious. Rolls each turn to stabilize, and loses 1 HP when it fails.",
  tags = { "condition", "vital" },
  stacking = "ignore",
  implies = { "unconscious" },
  on_apply = function(_, target)
    target:remove("stable")
  end,
  on_tick = function(_, target)
    if recovery.is_regenerating(target) then
      -- The healing that follows makes it stable.
      return
    elseif vitals.recovery_check(target, "stabilize") then
      target:apply("stable", { fields = { tended = false } })
    else
      vitals.slip(target)
    end
  end,
}
