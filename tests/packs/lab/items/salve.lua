---@type Item
return { name = "Salve", treats = { "fire", "probe" } }
