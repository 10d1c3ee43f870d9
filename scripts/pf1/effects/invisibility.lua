---@type Effect
return {
  name = "Invisibility",
  icon = "🕶️",
  description = "Invisible until it attacks.",
  tags = { "spell", "ends_on_attack" },
  duration = "3m",
  stacking = "strongest",
  implies = { "invisible" },
}
