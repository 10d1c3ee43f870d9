---@type Stat
return {
  name = "Natural armor",
  description = "Part of AC.",
  default = 0,
  whole = true,
}
