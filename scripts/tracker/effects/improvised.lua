-- /effect gives each instance its own name and modifiers.
---@type Effect
return {
  name = "Improvised effect",
  icon = "📝",
  description = "Made up on the spot with /effect.",
  stacking = "refresh",
}
