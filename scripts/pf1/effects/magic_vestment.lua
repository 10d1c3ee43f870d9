local bonuses = require("pf1.lib.bonuses")

---@type Effect
return {
  name = "Magic Vestment",
  icon = "🥋",
  description = "An enhancement bonus for armor or a shield, where it has no better.",
  tags = { "spell", "on_armor" },
  duration = "5h",
  stacking = "strongest",
  strongest_by = "bonus",
  fields = { bonus = 1 },
  modifiers = { { stat = "enhancement", at_least = bonuses.of_effect } },
}
