---@type Effect
return {
  name = "Pinned",
  icon = "📌",
  description = "-4 AC, no Dex to AC, and no moving. Can only try to escape, speak or think.",
  tags = { "condition", "denies_dex", "hold" },
  stacking = "strongest",
  blocks = { "attack" },
  modifiers = {
    { stat = "ac", add = -4 },
    { stat = "speed", at_most = 0 },
    { stat = "aoo", at_most = 0 },
  },
}
