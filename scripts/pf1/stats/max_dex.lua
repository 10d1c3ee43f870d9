---@type Stat
return {
  name = "Maximum Dex bonus",
  description = "The most that Dex adds to AC.",
  default = 99,
  whole = true,
}
