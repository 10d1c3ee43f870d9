local bonuses = require("pf1.lib.bonuses")
local sheet = require("pf1.lib.sheet")

---@type Stat
return {
  name = "Fortitude",
  description = "The Fortitude save.",
  tags = { "save", "rolled" },
  default = 0,
  whole = true,
  groups = { "saves" },
  formula = sheet.formula("fort"),
  stacking = bonuses.STACKING,
}
