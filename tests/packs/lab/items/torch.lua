---@type Item
return { name = "Torch", slot = "hand", immune = { "chill" } }
