---@type Effect
return {
  name = "Sickened",
  icon = "🤢",
  description = "-2 on attacks, weapon damage, saves and checks.",
  tags = { "condition" },
  stacking = "strongest",
  modifiers = {
    { stat = "attack", add = -2 },
    { stat = "damage", add = -2 },
    { stat = "saves", add = -2 },
    { stat = "checks", add = -2 },
  },
}
