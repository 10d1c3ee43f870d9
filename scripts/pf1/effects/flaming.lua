---@type Effect
return {
  name = "Flaming",
  icon = "🔥",
  description = "A weapon deals 1d6 more, which a critical hit does not multiply.",
  tags = { "quality", "on_weapon" },
  stacking = "strongest",
  fields = { extra_dice = "1d6[fire]" },
}
