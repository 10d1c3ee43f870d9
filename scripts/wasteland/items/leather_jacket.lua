---@type Item
return {
  name = "Leather Jacket",
  icon = "🧥",
  description = "+2 armour and +1 endurance.",
  slot = "body",
  modifiers = { { stat = "armour", add = 2 }, { stat = "endurance", add = 1 } },
}
