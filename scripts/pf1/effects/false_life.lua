local temporary = require("pf1.lib.temporary")

---@type Effect
return {
  name = "False Life",
  icon = "🖤",
  description = "Temporary HP: give the roll as amount.",
  tags = { "spell" },
  duration = "3h",
  stacking = "strongest",
  strongest_by = "amount",
  fields = { amount = 8 },
  modifiers = { { stat = "temp_hp", add = temporary.left } },
  on_damage = temporary.absorb,
}
