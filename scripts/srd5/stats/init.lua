local abilities = require("srd5.lib.abilities")

-- Initiative is a Dexterity check.
---@type Stat
return {
  overrides = "tracker:init",
  tags = { "total", "rolled" },
  fields = { ability = "dex" },
  groups = { "checks" },
  formula = abilities.formula("dex"),
}
