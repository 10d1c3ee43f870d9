-- rules/compounds.lua puts this on and takes it off.

---@type Effect
return {
  name = "Overwhelmed",
  icon = "🥵",
  description = "Lasts while you have three or more kinds of affliction.",
  stacking = "ignore",
  fields = { damage = 3 },
  on_tick = { damage = "damage" },
}
