---@type Effect
return {
  name = "Prayer (foe)",
  icon = "📿",
  description = "For the caster's foes: -1 on attacks, weapon damage, saves and skill checks.",
  tags = { "spell", "hostile", "mind_affecting" },
  duration = "5 rounds",
  stacking = "strongest",
  modifiers = {
    { stat = "attack", add = -1 },
    { stat = "damage", add = -1 },
    { stat = "saves", add = -1 },
    { stat = "skills", add = -1 },
  },
}
