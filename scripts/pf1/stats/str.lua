local abilities = require("pf1.lib.abilities")
local bonuses = require("pf1.lib.bonuses")

---@type Stat
return {
  name = "Str",
  description = "Strength. Feeds melee attacks, damage, CMB and CMD.",
  tags = { "ability" },
  default = 10,
  whole = true,
  aliases = { "strength" },
  min = 0,
  formula = abilities.floor("str"),
  stacking = bonuses.STACKING,
}
