local bonuses = require("pf1.lib.bonuses")
local sheet = require("pf1.lib.sheet")

---@type Stat
return {
  name = "CMB",
  description = "Combat maneuver bonus.",
  tags = { "rolled" },
  default = 0,
  whole = true,
  groups = { "attack" },
  formula = sheet.formula("cmb"),
  stacking = bonuses.STACKING,
}
