---@type Stat
return {
  name = "All checks",
  description = "An effect that changes this changes every ability check.",
  tags = { "rolled" },
  default = 0,
  whole = true,
}
