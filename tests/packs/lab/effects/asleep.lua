---@type Effect
return { name = "Asleep", implies = { "stunned" } }
