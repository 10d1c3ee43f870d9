---@type Stat
return {
  name = "Power",
  description = "The damage of an attack.",
  default = 10,
  min = 0,
  max = 1000,
  whole = true,
}
