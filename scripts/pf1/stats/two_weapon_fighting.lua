---@type Stat
return {
  name = "Two-Weapon Fighting",
  description = "At 1, the feat eases the penalties for two weapons. At 2 and 3, the off hand has that many attacks.",
  tags = { "trait" },
  default = 0,
  min = 0,
  max = 3,
  whole = true,
}
