---@type Effect
return {
  name = "Hold Person",
  icon = "✋",
  description = "Paralyzed. It may try a new Will save on each of its turns.",
  tags = { "spell" },
  duration = "3 rounds",
  stacking = "strongest",
  implies = { "paralyzed" },
}
