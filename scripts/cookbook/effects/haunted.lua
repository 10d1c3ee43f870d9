---@type Effect
return {
  name = "Haunted",
  tags = { "debuff" },
  duration = "1h",
  modifiers = { { stat = "stress", add = 60 } },
}
