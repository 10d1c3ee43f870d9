local temporary = require("pf1.lib.temporary")

---@type Effect
return {
  name = "Aid",
  icon = "🤝",
  description = "As bless, with temporary HP: give the roll as amount.",
  tags = { "spell" },
  duration = "3m",
  stacking = "strongest",
  strongest_by = "amount",
  fields = { amount = 7 },
  modifiers = {
    { stat = "attack", add = 1, type = "morale" },
    { stat = "saves_fear", add = 1, type = "morale" },
    { stat = "temp_hp", add = temporary.left },
  },
  on_damage = temporary.absorb,
}
