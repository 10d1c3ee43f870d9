---@type Stat
return {
  name = "Size modifier",
  description = "To AC and attacks: 1 for Small, -1 for Large. CMB and CMD take the opposite.",
  default = 0,
  whole = true,
}
