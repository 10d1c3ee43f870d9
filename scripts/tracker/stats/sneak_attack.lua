---@type Stat
return {
  name = "Sneak attack",
  description = "How many d6 a sneak attack adds.",
  tags = { "trait" },
  default = 0,
  whole = true,
  min = 0,
  max = 99,
}
