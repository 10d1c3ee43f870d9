---@type Stat
return {
  name = "Temporary HP",
  description = "What is left of those that effects give.",
  tags = { "trait" },
  default = 0,
  whole = true,
}
