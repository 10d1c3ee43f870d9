---@type Stat
return {
  name = "Shield bonus",
  description = "Part of AC.",
  default = 0,
  whole = true,
}
