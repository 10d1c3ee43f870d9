local bonuses = require("pf1.lib.bonuses")

---@type Effect
return {
  name = "Magic Weapon",
  icon = "🗡️",
  description = "An enhancement bonus for a weapon, where it has no better.",
  tags = { "spell", "on_weapon" },
  duration = "1m",
  stacking = "strongest",
  strongest_by = "bonus",
  fields = { bonus = 1 },
  modifiers = { { stat = "enhancement", at_least = bonuses.of_effect } },
}
