---@type Effect
return { overrides = "lab:burn", duration = "1 tick", fields = { damage = 5 } }
