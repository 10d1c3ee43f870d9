---@type Effect
return {
  name = "Frightened",
  icon = "😨",
  description = "As shaken, and flees if it can.",
  tags = { "condition", "fear", "mind_affecting", "escalation" },
  stacking = "strongest",
  fields = { rung = 2, escalates = true },
  implies = { "shaken" },
}
