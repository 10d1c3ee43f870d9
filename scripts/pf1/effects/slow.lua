---@type Effect
return {
  name = "Slow",
  icon = "🐌",
  description = "Staggered, at half speed, and -1 on attacks, AC and Reflex.",
  tags = { "spell" },
  duration = "5 rounds",
  stacking = "strongest",
  implies = { "staggered" },
  modifiers = {
    { stat = "attack", add = -1 },
    { stat = "ac", add = -1 },
    { stat = "ref", add = -1 },
    { stat = "speed", multiply = 0.5 },
  },
}
