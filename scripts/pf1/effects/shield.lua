---@type Effect
return {
  name = "Shield",
  icon = "🛡️",
  description = "+4 shield bonus to AC.",
  tags = { "spell" },
  duration = "1m",
  stacking = "strongest",
  modifiers = { { stat = "ac", add = 4, type = "shield" } },
}
