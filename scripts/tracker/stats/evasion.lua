---@type Stat
return {
  name = "Evasion",
  description = "At 1, a save that would halve a blast's damage negates it. At 2, or in 5e at 1, a failed one halves it.",
  tags = { "trait" },
  default = 0,
  whole = true,
}
