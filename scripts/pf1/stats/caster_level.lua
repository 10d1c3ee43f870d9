---@type Stat
return {
  name = "Caster level",
  description = "Against spell resistance, and for dispelling. At 0, Hit Dice stand in for it.",
  aliases = { "cl" },
  tags = { "trait" },
  default = 0,
  whole = true,
  min = 0,
}
