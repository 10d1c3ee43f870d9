---@type Stat
return {
  name = "Armour",
  description = "Taken off every blow, down to 1.",
  default = 0,
  min = 0,
  whole = true,
}
