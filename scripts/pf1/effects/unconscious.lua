---@type Effect
return {
  name = "Unconscious",
  icon = "😑",
  description = "Knocked out and helpless.",
  tags = { "condition" },
  stacking = "strongest",
  implies = { "helpless" },
}
