---@type Effect
return {
  name = "Panicked",
  icon = "😱",
  description = "As shaken, drops what it holds, and can only flee. Cowers if cornered.",
  tags = { "condition", "fear", "mind_affecting", "escalation" },
  stacking = "strongest",
  fields = { rung = 3, escalates = true },
  implies = { "shaken" },
  blocks = { "attack", "cast" },
  modifiers = { { stat = "aoo", at_most = 0 } },
}
