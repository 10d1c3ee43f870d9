local temporary = require("tracker.lib.temporary_hp")

---@type Effect
return {
  name = "Temporary HP",
  icon = "💛",
  description = "Lost before real HP. They cannot be healed, and go when this ends.",
  tags = { "health" },
  stacking = "independent",
  fields = { amount = 5 },
  modifiers = { { stat = "temp_hp", add = temporary.left } },
  aliases = { "temp_hp" },
  on_damage = temporary.absorb_and_end,
}
