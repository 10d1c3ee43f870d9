---@type Effect
return {
  name = "Exhausted",
  icon = "🥵",
  description = "-6 Str and Dex, half speed, and no running or charging. An hour of rest leaves it fatigued.",
  tags = { "condition", "tired", "fatigue", "escalation" },
  stacking = "strongest",
  modifiers = {
    { stat = "str", add = -6 },
    { stat = "dex", add = -6 },
    { stat = "speed", multiply = 0.5, round_to = 5 },
  },
}
