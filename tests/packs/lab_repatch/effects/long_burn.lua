---@type Effect
return { overrides = "lab:burn", duration = "2 ticks" }
