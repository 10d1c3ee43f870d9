---@type Stat
return {
  name = "Other AC",
  description = "Any other part of both AC and touch AC.",
  default = 0,
  whole = true,
}
