-- For an item.
---@type Effect
return { name = "Keen", modifiers = { { stat = "might", add = 3, wearer = true } } }
