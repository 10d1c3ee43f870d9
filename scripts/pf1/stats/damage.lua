local bonuses = require("pf1.lib.bonuses")
local sheet = require("pf1.lib.sheet")

---@type Stat
return {
  name = "Weapon damage",
  description = "Added to the dice of a melee weapon. Ranged weapons leave out the Str.",
  tags = { "rolled", "gear" },
  default = 0,
  whole = true,
  formula = sheet.formula("damage"),
  stacking = bonuses.STACKING,
}
