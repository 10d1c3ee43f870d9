---@type Stat
return {
  name = "Attack",
  description = "The bonus of the usual attack.",
  tags = { "rolled", "gear" },
  default = 0,
  whole = true,
}
