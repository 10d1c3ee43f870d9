local bonuses = require("pf1.lib.bonuses")

---@type Stat
return {
  name = "Dodge bonus",
  description = "Part of AC, touch AC and CMD, and lost with Dex.",
  default = 0,
  whole = true,
  stacking = bonuses.STACKING,
}
