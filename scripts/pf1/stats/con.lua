local abilities = require("pf1.lib.abilities")
local bonuses = require("pf1.lib.bonuses")

---@type Stat
return {
  name = "Con",
  description = "Constitution. Feeds Fortitude, and sets how far below 0 HP death lies.",
  tags = { "ability" },
  default = 10,
  whole = true,
  aliases = { "constitution" },
  min = 0,
  formula = abilities.floor("con"),
  stacking = bonuses.STACKING,
}
