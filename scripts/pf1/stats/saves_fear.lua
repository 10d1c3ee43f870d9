local bonuses = require("pf1.lib.bonuses")

---@type Stat
return {
  name = "Saves against fear",
  description = "What is added to a save against an effect tagged fear.",
  default = 0,
  whole = true,
  stacking = bonuses.STACKING,
}
