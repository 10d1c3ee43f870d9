---@type Effect
return {
  name = "Stunned",
  icon = "💫",
  description = "Takes no actions and drops what it holds. -2 AC, no Dex to AC, and maneuvers on it gain 4.",
  tags = { "condition", "denies_dex", "stun" },
  stacking = "strongest",
  blocks = { "action" },
  modifiers = {
    { stat = "ac", add = -2 },
    { stat = "aoo", at_most = 0 },
  },
}
