local bonuses = require("pf1.lib.bonuses")

---@type Stat
return {
  name = "All saves",
  description = "What is added to Fortitude, Reflex and Will.",
  tags = { "rolled" },
  default = 0,
  whole = true,
  stacking = bonuses.STACKING,
}
