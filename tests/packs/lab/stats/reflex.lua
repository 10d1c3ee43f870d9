---@type Stat
return { name = "Reflex", groups = { "saves" } }
