---@type Place
return { name = "Hall", start = true, exits = { "cellar" } }
