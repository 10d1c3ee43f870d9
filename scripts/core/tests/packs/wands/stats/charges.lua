---@type Stat
return { name = "Charges", default = 5, pool = true }
