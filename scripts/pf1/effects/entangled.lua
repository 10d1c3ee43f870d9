---@type Effect
return {
  name = "Entangled",
  icon = "🕸️",
  description = "-2 on attacks, -4 Dex, half speed, and no running or charging.",
  tags = { "condition" },
  stacking = "strongest",
  modifiers = {
    { stat = "attack", add = -2 },
    { stat = "dex", add = -4 },
    { stat = "speed", multiply = 0.5, round_to = 5 },
  },
}
