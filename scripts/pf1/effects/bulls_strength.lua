---@type Effect
return {
  name = "Bull's Strength",
  icon = "🐂",
  description = "+4 enhancement bonus to Str.",
  tags = { "spell" },
  duration = "3m",
  stacking = "strongest",
  modifiers = { { stat = "str", add = 4, type = "enhancement" } },
}
