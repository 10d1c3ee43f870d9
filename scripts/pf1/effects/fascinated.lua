---@type Effect
return {
  name = "Fascinated",
  icon = "😍",
  description = "Takes no actions. -4 on reactive skills. An obvious threat ends it.",
  tags = { "condition", "ends_on_wound" },
  stacking = "strongest",
  blocks = { "action" },
  modifiers = { { stat = "aoo", at_most = 0 } },
}
