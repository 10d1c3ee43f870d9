-- The grappler is its source. rules/conditions.lua lets go.
---@type Effect
return {
  name = "Grappled",
  icon = "🤼",
  description = "Speed 0, until it gets away or its grappler is incapacitated.",
  tags = { "condition", "hold" },
  modifiers = { { stat = "speed", at_most = 0 } },
}
