local bonuses = require("pf1.lib.bonuses")

---@type Effect
return {
  name = "Divine Favor",
  icon = "🌟",
  description = "A luck bonus on attacks and weapon damage.",
  tags = { "spell" },
  duration = "1m",
  stacking = "strongest",
  strongest_by = "bonus",
  fields = { bonus = 1 },
  modifiers = {
    { stat = "attack", add = bonuses.of_effect, type = "luck" },
    { stat = "damage", add = bonuses.of_effect, type = "luck" },
  },
}
