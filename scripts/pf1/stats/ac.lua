local bonuses = require("pf1.lib.bonuses")
local defense = require("pf1.lib.defense")
local sheet = require("pf1.lib.sheet")

---@type Stat
return {
  name = "AC",
  description = "Armor class.",
  default = 10,
  whole = true,
  formula = sheet.formula("ac"),
  stacking = bonuses.STACKING,
  excludes = defense.excludes,
}
