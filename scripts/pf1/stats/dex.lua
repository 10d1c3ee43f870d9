local abilities = require("pf1.lib.abilities")
local bonuses = require("pf1.lib.bonuses")

---@type Stat
return {
  name = "Dex",
  description = "Dexterity. Feeds AC, Reflex, initiative, ranged attacks and CMD.",
  tags = { "ability" },
  default = 10,
  whole = true,
  aliases = { "dexterity" },
  min = 0,
  formula = abilities.floor("dex"),
  stacking = bonuses.STACKING,
}
