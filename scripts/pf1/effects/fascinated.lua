---@type Effect
return {
  name = "Fascinated",
  icon = "😍",
  description = "Takes no actions. -4 on reactive skills. An obvious threat ends it.",
  tags = { "condition", "ends_on_wound", "mind_affecting", "ends_on_threat" },
  stacking = "strongest",
  blocks = { "action" },
  modifiers = {
    { stat = "aoo", at_most = 0 },
    { stat = "perception", add = -4 },
    { stat = "sense_motive", add = -4 },
  },
}
