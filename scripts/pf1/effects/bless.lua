---@type Effect
return {
  name = "Bless",
  icon = "🙏",
  description = "+1 morale bonus on attacks and on saves against fear.",
  tags = { "spell" },
  duration = "1m",
  stacking = "strongest",
  modifiers = {
    { stat = "attack", add = 1, type = "morale" },
    { stat = "saves_fear", add = 1, type = "morale" },
  },
}
