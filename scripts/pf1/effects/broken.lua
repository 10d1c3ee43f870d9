---@type Effect
return {
  name = "Broken",
  icon = "🔨",
  description = "A weapon takes -2 to hit and damage, and crits only on a 20, for double. Armor gives half.",
  tags = { "condition", "on_item" },
  stacking = "strongest",
  modifiers = {
    { stat = "attack", add = -2 },
    { stat = "damage", add = -2 },
    { stat = "armor", multiply = 0.5 },
  },
}
