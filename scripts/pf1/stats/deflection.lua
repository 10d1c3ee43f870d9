---@type Stat
return {
  name = "Deflection bonus",
  description = "Part of AC, touch AC and CMD.",
  default = 0,
  whole = true,
}
