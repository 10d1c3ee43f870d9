local abilities = require("pf1.lib.abilities")
local bonuses = require("pf1.lib.bonuses")

---@type Stat
return {
  name = "Wis",
  description = "Wisdom. Feeds Will.",
  tags = { "ability" },
  default = 10,
  whole = true,
  aliases = { "wisdom" },
  min = 0,
  formula = abilities.floor("wis"),
  stacking = bonuses.STACKING,
}
