---@type Stat
return {
  name = "SR",
  description = "Spell resistance: a harmful spell needs d20 + its caster level to reach this.",
  aliases = { "spell_resistance" },
  tags = { "trait" },
  default = 0,
  whole = true,
  min = 0,
}
