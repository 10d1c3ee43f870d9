---@type Effect
return {
  name = "Frightened",
  icon = "😨",
  description = "As shaken, and flees if it can.",
  tags = { "condition", "fear" },
  stacking = "strongest",
  fields = { rung = 2, escalates = true },
  implies = { "shaken" },
}
