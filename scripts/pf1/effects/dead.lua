---@type Effect
return {
  name = "Dead",
  icon = "💀",
  description = "Healing does nothing. /remove dead brings it back at 1 HP.",
  tags = { "condition", "vital" },
  stacking = "ignore",
  blocks = { "action" },
  modifiers = { { stat = "aoo", at_most = 0 } },
  outlasts_death = true,
  on_apply = function(_, target)
    target:kill()
  end,
}
