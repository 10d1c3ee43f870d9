---@type Effect
return {
  name = "Cat's Grace",
  icon = "🐈",
  description = "+4 enhancement bonus to Dex.",
  tags = { "spell" },
  duration = "3m",
  stacking = "strongest",
  modifiers = { { stat = "dex", add = 4, type = "enhancement" } },
}
