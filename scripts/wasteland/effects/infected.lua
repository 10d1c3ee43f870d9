local afflictions = require("wasteland.lib.afflictions")

---@type Effect
return {
  name = "Infected",
  icon = "🦠",
  description = "Worse while bleeding.",
  tags = { "affliction", "disease" },
  duration = "12 ticks",
  fields = { damage = 1, extra_while_bleeding = 2 },
  on_tick = function(effect, target)
    target:damage(afflictions.damage(effect))
  end,
}
