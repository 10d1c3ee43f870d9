---@type Stat
return {
  name = "Enhancement bonus",
  description = "Of a weapon, a suit of armor or a shield.",
  tags = { "gear" },
  default = 0,
  whole = true,
}
