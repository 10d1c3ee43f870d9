---@type Effect
return { name = "Mark" }
