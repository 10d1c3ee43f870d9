---@type Stat
return {
  name = "Base attack bonus",
  description = "Feeds attacks, CMB and CMD.",
  tags = { "trait" },
  default = 0,
  whole = true,
}
