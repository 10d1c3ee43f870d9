local bonuses = require("pf1.lib.bonuses")
local sheet = require("pf1.lib.sheet")

---@type Stat
return {
  name = "Armor bonus",
  description = "Part of AC. On a suit of armor or a shield, what it gives its wearer.",
  tags = { "gear" },
  default = 0,
  whole = true,
  aliases = { "armour" },
  formula = sheet.formula("armor"),
  stacking = bonuses.STACKING,
}
