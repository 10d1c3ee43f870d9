---@type Effect
return {
  name = "Owl's Wisdom",
  icon = "🦉",
  description = "+4 enhancement bonus to Wis.",
  tags = { "spell" },
  duration = "3m",
  stacking = "strongest",
  modifiers = { { stat = "wis", add = 4, type = "enhancement" } },
}
