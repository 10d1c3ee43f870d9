-- lib/attacks.lua adds their damage, which depends on the weapon, and Rapid Shot's attack.
local feats = require("pf1.lib.feats")

---@type Effect[]
local stances = {
  {
    id = "power_attack",
    name = "Power Attack",
    icon = "💪",
    description = "-1 on melee attacks for +2 damage, or +3 with two hands. Both grow with each +4 of base attack.",
    modifiers = { { stat = "melee", add = feats.per_step(-1) }, { stat = "cmb", add = feats.per_step(-1) } },
  },
  {
    id = "deadly_aim",
    name = "Deadly Aim",
    icon = "🎯",
    description = "-1 on ranged attacks for +2 damage. Both grow with each +4 of base attack.",
    modifiers = { { stat = "ranged", add = feats.per_step(-1) } },
  },
  {
    id = "combat_expertise",
    name = "Combat Expertise",
    icon = "🤺",
    description = "-1 on melee attacks for a +1 dodge bonus to AC. Both grow with each +4 of base attack.",
    modifiers = {
      { stat = "melee", add = feats.per_step(-1) },
      { stat = "cmb", add = feats.per_step(-1) },
      { stat = "ac", add = feats.per_step(1), type = "dodge" },
    },
  },
  {
    id = "rapid_shot",
    name = "Rapid Shot",
    icon = "🏹",
    description = "-2 on ranged attacks, and one more in a full attack.",
    modifiers = { { stat = "ranged", add = -2 } },
  },
  {
    id = "fighting_defensively",
    name = "Fighting defensively",
    icon = "🐢",
    description = "-4 on attacks, and a +2 dodge bonus to AC.",
    duration = "until start of target",
    modifiers = { { stat = "attack", add = -4 }, { stat = "ac", add = 2, type = "dodge" } },
  },
  {
    id = "total_defense",
    name = "Total defense",
    icon = "🐢",
    description = "A +4 dodge bonus to AC, and no attacks of opportunity.",
    duration = "until start of target",
    modifiers = { { stat = "ac", add = 4, type = "dodge" }, { stat = "aoo", at_most = 0 } },
  },
}

for _, stance in ipairs(stances) do
  stance.tags, stance.stacking = { "situation" }, "refresh"
end

return stances
