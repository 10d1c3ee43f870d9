local temporary = require("pf1.lib.temporary")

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
  on_damage = function(effect, target, hit)
    temporary.absorb(effect, target, hit)
    if effect.amount <= 0 then
      effect:remove()
    end
  end,
}
