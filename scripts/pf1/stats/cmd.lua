local bonuses = require("pf1.lib.bonuses")
local defense = require("pf1.lib.defense")
local sheet = require("pf1.lib.sheet")

---@type Stat
return {
  name = "CMD",
  description = "Combat maneuver defense.",
  default = 10,
  whole = true,
  formula = sheet.formula("cmd"),
  stacking = bonuses.STACKING,
  excludes = defense.excludes,
}
