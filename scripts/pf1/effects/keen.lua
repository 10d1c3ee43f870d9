---@type Effect
return {
  name = "Keen",
  icon = "🪒",
  description = "Doubles a weapon's threat range.",
  tags = { "quality", "on_weapon", "keen" },
  stacking = "strongest",
}
