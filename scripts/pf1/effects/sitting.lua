---@type Effect
return {
  name = "Sitting",
  icon = "🪑",
  description = "-2 AC against melee, +2 against ranged.",
  tags = { "situation" },
  stacking = "strongest",
  modifiers = {
    { stat = "ac_melee", add = -2, type = "posture" },
    { stat = "ac_ranged", add = 2, type = "posture" },
  },
}
