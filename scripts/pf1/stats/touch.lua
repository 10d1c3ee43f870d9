local bonuses = require("pf1.lib.bonuses")
local defense = require("pf1.lib.defense")
local sheet = require("pf1.lib.sheet")

---@type Stat
return {
  name = "Touch AC",
  description = "AC without armor, shield and natural armor.",
  default = 10,
  whole = true,
  groups = { "ac" },
  formula = sheet.formula("touch"),
  stacking = bonuses.STACKING,
  excludes = defense.excludes_from_touch,
}
