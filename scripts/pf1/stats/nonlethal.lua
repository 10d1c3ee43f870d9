---@type Stat
return {
  name = "Nonlethal damage",
  description = "The total taken.",
  default = 0,
  whole = true,
}
