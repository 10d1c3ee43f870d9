---@type Effect
return {
  name = "Doom",
  icon = "🌩️",
  description = "Shaken.",
  tags = { "spell", "fear" },
  duration = "1m",
  stacking = "strongest",
  fields = { rung = 1, escalates = true },
  implies = { "shaken" },
}
