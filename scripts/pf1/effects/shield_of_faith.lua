local bonuses = require("pf1.lib.bonuses")

---@type Effect
return {
  name = "Shield of Faith",
  icon = "🔆",
  description = "A deflection bonus to AC.",
  tags = { "spell" },
  duration = "1m",
  stacking = "strongest",
  strongest_by = "bonus",
  fields = { bonus = 2 },
  modifiers = { { stat = "ac", add = bonuses.of_effect, type = "deflection" } },
}
