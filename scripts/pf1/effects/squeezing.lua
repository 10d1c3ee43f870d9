---@type Effect
return {
  name = "Squeezing",
  icon = "🕳️",
  description = "-4 on attacks and AC.",
  tags = { "situation" },
  stacking = "strongest",
  modifiers = {
    { stat = "attack", add = -4 },
    { stat = "ac", add = -4 },
  },
}
