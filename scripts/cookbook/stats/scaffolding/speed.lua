---@type Stat
return {
  name = "Speed",
  description = "In percent. The faster go first in a fight.",
  default = 100,
  min = 25,
  max = 400,
}
