local temporary_hp = require("tracker.lib.temporary_hp")

---@type Effect
return {
  name = "Temporary HP",
  icon = "💛",
  description = "Lost before real HP. They do not add up: the higher amount stays, until a long rest.",
  aliases = { "temp_hp" },
  stacking = "refresh",
  fields = { amount = 5 },
  modifiers = { { stat = "temp_hp", add = temporary_hp.left } },
  on_reapply = function(effect, _, earlier)
    effect.amount = math.max(effect.amount, earlier.fields.amount)
  end,
  on_damage = temporary_hp.absorb_and_end,
}
