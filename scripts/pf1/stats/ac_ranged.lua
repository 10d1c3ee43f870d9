local bonuses = require("pf1.lib.bonuses")
local defense = require("pf1.lib.defense")
local sheet = require("pf1.lib.sheet")

---@type Stat
return {
  name = "AC against ranged",
  description = "AC, with what counts only against ranged attacks.",
  default = 0,
  whole = true,
  groups = { "ac" },
  formula = sheet.formula("ac_ranged"),
  stacking = bonuses.STACKING,
  excludes = defense.excludes,
}
