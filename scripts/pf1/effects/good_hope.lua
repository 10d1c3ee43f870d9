---@type Effect
return {
  name = "Good Hope",
  icon = "🌈",
  description = "+2 morale bonus on attacks, weapon damage, saves and checks.",
  tags = { "spell" },
  duration = "7m",
  stacking = "strongest",
  modifiers = {
    { stat = "attack", add = 2, type = "morale" },
    { stat = "damage", add = 2, type = "morale" },
    { stat = "saves", add = 2, type = "morale" },
    { stat = "checks", add = 2, type = "morale" },
  },
}
