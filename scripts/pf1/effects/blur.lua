---@type Effect
return {
  name = "Blur",
  icon = "💨",
  description = "One hit in five misses.",
  tags = { "spell" },
  duration = "3m",
  stacking = "strongest",
  implies = { "concealment" },
}
