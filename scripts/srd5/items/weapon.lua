-- /weapon names each one and sets its fields.
---@type Item
return {
  name = "Weapon",
  icon = "⚔️",
  description = "Its bonuses, and the effects on it, count only for attacks with it.",
  tags = { "weapon" },
  slot = "weapon",
  fields = { dice = "1d6", threat = 20, ranged = false, extra = "", rider = "" },
}
