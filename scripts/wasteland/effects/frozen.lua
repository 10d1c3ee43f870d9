local notices = require("wasteland.lib.notices")

---@type Effect
return {
  name = "Frozen",
  icon = "🧊",
  description = "Moving costs more stamina.",
  tags = { "affliction", "cold" },
  duration = "6 ticks",
  stacking = "refresh",
  modifiers = { { stat = "move_cost", add = 4 } },
  on_tick = function(effect, target)
    -- It takes no HP, so no tick notice would carry the warning.
    notices.warn_if_ending(target, effect.definition)
  end,
}
