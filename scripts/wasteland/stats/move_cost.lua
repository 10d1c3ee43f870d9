---@type Stat
return {
  name = "Move Cost",
  description = "The stamina that one journey takes.",
  default = 2,
  min = 0,
  whole = true,
}
