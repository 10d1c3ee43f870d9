---@type Effect
return {
  name = "Keen Edge",
  icon = "🔪",
  description = "Doubles a weapon's threat range.",
  tags = { "spell", "on_weapon", "keen" },
  duration = "50m",
  stacking = "strongest",
}
