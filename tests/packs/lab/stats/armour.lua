---@type Stat
return { name = "Armour", default = 10, stacking = { dodge = "add" } }
