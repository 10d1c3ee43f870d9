local bonuses = require("pf1.lib.bonuses")

---@type Effect
return {
  name = "Barkskin",
  icon = "🌳",
  description = "An enhancement bonus to natural armor.",
  tags = { "spell" },
  duration = "30m",
  stacking = "strongest",
  strongest_by = "bonus",
  fields = { bonus = 2 },
  modifiers = { { stat = "natural", add = bonuses.of_effect, type = "enhancement" } },
}
