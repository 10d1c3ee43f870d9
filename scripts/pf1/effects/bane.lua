---@type Effect
return {
  name = "Bane",
  icon = "🌑",
  description = "-1 on attacks and on saves against fear.",
  tags = { "spell", "fear" },
  duration = "1m",
  stacking = "strongest",
  modifiers = {
    { stat = "attack", add = -1 },
    { stat = "saves_fear", add = -1 },
  },
}
