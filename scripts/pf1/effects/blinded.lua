---@type Effect
return {
  name = "Blinded",
  icon = "🙈",
  description = "-2 AC, no Dex to AC, and half of its attacks miss. -4 on most Str and Dex skills.",
  tags = { "condition", "denies_dex" },
  stacking = "strongest",
  modifiers = {
    { stat = "ac", add = -2 },
    { stat = "aoo", at_most = 0 },
  },
}
