---@type Effect
return { name = "Flat-footed", aliases = { "unready" }, modifiers = { { stat = "armour", add = -2 } } }
