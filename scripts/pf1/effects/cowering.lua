---@type Effect
return {
  name = "Cowering",
  icon = "🫣",
  description = "Takes no actions. -2 AC and no Dex to AC.",
  tags = { "condition", "denies_dex", "fear", "mind_affecting" },
  stacking = "strongest",
  blocks = { "action" },
  modifiers = {
    { stat = "ac", add = -2 },
    { stat = "aoo", at_most = 0 },
  },
}
