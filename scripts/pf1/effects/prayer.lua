---@type Effect
return {
  name = "Prayer",
  icon = "📿",
  description = "For allies: +1 luck bonus on attacks, weapon damage, saves and skill checks.",
  tags = { "spell" },
  duration = "5 rounds",
  stacking = "strongest",
  modifiers = {
    { stat = "attack", add = 1, type = "luck" },
    { stat = "damage", add = 1, type = "luck" },
    { stat = "saves", add = 1, type = "luck" },
    { stat = "skills", add = 1, type = "luck" },
  },
}
