---@type Stat
return {
  name = "All saves",
  description = "An effect that changes this changes every saving throw.",
  tags = { "rolled" },
  default = 0,
  whole = true,
}
