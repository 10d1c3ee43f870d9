---@type Stat
return {
  name = "Strength",
  description = "A blow deals this much, plus 1d4.",
  default = 4,
  min = 0,
  whole = true,
}
