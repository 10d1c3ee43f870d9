---@type Effect
return {
  name = "Bleed",
  icon = "🩸",
  description = "Takes damage as its turn starts. Any healing ends it; after a DC 15 Heal check, remove it.",
  tags = { "condition", "continuing_damage" },
  stacking = "strongest",
  strongest_by = "damage",
  fields = { damage = 1 },
  on_tick = function(effect, target)
    target:damage(math.max(effect.damage, 0))
  end,
  on_heal = function(_, target)
    target:remove("bleed")
  end,
}
