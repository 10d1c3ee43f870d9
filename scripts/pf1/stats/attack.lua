local bonuses = require("pf1.lib.bonuses")

---@type Stat
return {
  name = "All attacks",
  description = "What is added to melee and ranged attacks and to CMB.",
  tags = { "rolled", "gear" },
  default = 0,
  whole = true,
  stacking = bonuses.STACKING,
}
