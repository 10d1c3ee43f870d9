local bonuses = require("pf1.lib.bonuses")
local sheet = require("pf1.lib.sheet")

---@type Stat
return {
  name = "Reflex",
  description = "The Reflex save.",
  tags = { "save", "rolled" },
  default = 0,
  whole = true,
  groups = { "saves" },
  formula = sheet.formula("ref"),
  stacking = bonuses.STACKING,
}
