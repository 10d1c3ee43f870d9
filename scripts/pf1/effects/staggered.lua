---@type Effect
return {
  name = "Staggered",
  icon = "🥴",
  description = "A move or a standard action each turn, but not both.",
  tags = { "condition" },
  stacking = "strongest",
}
