---@type Stat
return {
  name = "Base attack bonus",
  description = "Feeds attacks, CMB and CMD.",
  default = 0,
  whole = true,
}
