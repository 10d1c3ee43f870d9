local bonuses = require("pf1.lib.bonuses")
local sheet = require("pf1.lib.sheet")

---@type Stat
return {
  name = "Ranged attack",
  description = "The bonus on ranged attacks, before what a weapon adds.",
  tags = { "rolled" },
  default = 0,
  whole = true,
  groups = { "attack" },
  formula = sheet.formula("ranged"),
  stacking = bonuses.STACKING,
}
