---@type Effect
return {
  name = "Iron Stomach",
  icon = "🍲",
  description = "Poison lasts half as long.",
  tags = { "perk" },
  stacking = "ignore",
  fields = { resists = "poison" },
}
