---@type Stat
return {
  name = "Nonlethal damage",
  description = "The total taken.",
  tags = { "trait" },
  default = 0,
  whole = true,
}
