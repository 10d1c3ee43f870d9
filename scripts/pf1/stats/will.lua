local bonuses = require("pf1.lib.bonuses")
local sheet = require("pf1.lib.sheet")

---@type Stat
return {
  name = "Will",
  description = "The Will save.",
  tags = { "save", "rolled" },
  default = 0,
  whole = true,
  groups = { "saves" },
  formula = sheet.formula("will"),
  stacking = bonuses.STACKING,
}
