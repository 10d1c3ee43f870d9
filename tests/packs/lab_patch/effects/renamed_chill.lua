---@type Effect
return { overrides = "lab:chill", name = "Shiver", duration = "1 tick" }
