local bonuses = require("pf1.lib.bonuses")
local sheet = require("pf1.lib.sheet")

---@type Stat
return {
  name = "Skill checks",
  description = "What is added to every skill check.",
  tags = { "rolled" },
  default = 0,
  whole = true,
  groups = { "checks" },
  formula = sheet.formula("skills"),
  stacking = bonuses.STACKING,
}
