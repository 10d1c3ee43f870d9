---@type Effect
return {
  name = "Deafened",
  icon = "🙉",
  description = "-4 on initiative and opposed Perception. One spell in five that needs speech fails.",
  tags = { "condition" },
  stacking = "strongest",
  modifiers = { { stat = "init", add = -4 }, { stat = "perception", add = -4 } },
}
