---@type Effect
return { name = "Giant", modifiers = { { stat = "might", multiply = 1.5 }, { stat = "armour", at_most = 8 } } }
