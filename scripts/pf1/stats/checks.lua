local bonuses = require("pf1.lib.bonuses")

---@type Stat
return {
  name = "All checks",
  description = "What is added to ability checks, skill checks and initiative.",
  tags = { "rolled" },
  default = 0,
  whole = true,
  stacking = bonuses.STACKING,
}
