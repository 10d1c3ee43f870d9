local abilities = require("pf1.lib.abilities")
local bonuses = require("pf1.lib.bonuses")

---@type Stat
return {
  name = "Cha",
  description = "Charisma.",
  tags = { "ability" },
  default = 10,
  whole = true,
  aliases = { "charisma" },
  min = 0,
  formula = abilities.floor("cha"),
  stacking = bonuses.STACKING,
}
