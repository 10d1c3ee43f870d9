---@type Effect
return {
  name = "Helpless",
  icon = "🛌",
  description = "Its Dex counts as 0, melee attacks on it gain 4, and it is open to a coup de grace.",
  tags = { "condition", "denies_dex" },
  stacking = "strongest",
  implies = { "flatfooted" },
  blocks = { "action" },
  modifiers = {
    { stat = "dex", at_most = 0 },
    { stat = "ac_melee", add = -4 },
    { stat = "aoo", at_most = 0 },
  },
}
