---@type Effect
return {
  name = "Dazzled",
  icon = "✨",
  description = "-1 on attacks and on Perception by sight.",
  tags = { "condition" },
  stacking = "strongest",
  modifiers = { { stat = "attack", add = -1 }, { stat = "perception", add = -1 } },
}
