local bonuses = require("pf1.lib.bonuses")
local sheet = require("pf1.lib.sheet")

-- Initiative is a Dex check.
---@type Stat
return {
  overrides = "tracker:init",
  groups = { "checks" },
  formula = sheet.formula("init"),
  stacking = bonuses.STACKING,
}
