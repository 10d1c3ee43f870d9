-- Blocks one kind of command and one verb.
---@type Effect
return { name = "Gagged", blocks = { "speech", "roll" } }
