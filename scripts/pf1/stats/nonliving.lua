---@type Stat
return {
  name = "Nonliving",
  description = "At 1, it takes no nonlethal damage and is destroyed at 0 HP.",
  default = 0,
  whole = true,
}
