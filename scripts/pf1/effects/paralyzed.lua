---@type Effect
return {
  name = "Paralyzed",
  icon = "🧊",
  description = "Helpless, with Str and Dex 0. Takes only mental actions.",
  tags = { "condition", "paralysis" },
  stacking = "strongest",
  implies = { "helpless" },
  modifiers = {
    { stat = "str", at_most = 0 },
    { stat = "speed", at_most = 0 },
  },
}
