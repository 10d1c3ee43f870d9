---@type Stat
return { name = "Might", default = 10, min = 0, whole = true }
