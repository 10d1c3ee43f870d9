---@type Stat
return {
  name = "Miss chance",
  description = "The percentage of hits on it that miss all the same.",
  tags = { "trait" },
  default = 0,
  whole = true,
  min = 0,
  max = 100,
}
