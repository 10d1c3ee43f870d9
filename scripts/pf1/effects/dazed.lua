---@type Effect
return {
  name = "Dazed",
  icon = "😵",
  description = "Takes no actions, but defends itself as usual.",
  tags = { "condition" },
  stacking = "strongest",
  blocks = { "action" },
  modifiers = { { stat = "aoo", at_most = 0 } },
}
