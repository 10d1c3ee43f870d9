local abilities = require("pf1.lib.abilities")
local bonuses = require("pf1.lib.bonuses")

---@type Stat
return {
  name = "Int",
  description = "Intelligence.",
  tags = { "ability" },
  default = 10,
  whole = true,
  aliases = { "intelligence" },
  min = 0,
  formula = abilities.floor("int"),
  stacking = bonuses.STACKING,
}
