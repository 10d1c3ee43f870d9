---@type Effect
return {
  name = "Hardy",
  icon = "🌵",
  description = "+2 endurance.",
  tags = { "perk" },
  stacking = "ignore",
  modifiers = { { stat = "endurance", add = 2 } },
}
