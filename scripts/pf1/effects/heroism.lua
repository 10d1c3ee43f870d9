---@type Effect
return {
  name = "Heroism",
  icon = "🦸",
  description = "+2 morale bonus on attacks, saves and skill checks.",
  tags = { "spell" },
  duration = "40m",
  stacking = "strongest",
  modifiers = {
    { stat = "attack", add = 2, type = "morale" },
    { stat = "saves", add = 2, type = "morale" },
    { stat = "skills", add = 2, type = "morale" },
  },
}
