-- Has the bare name of an effect of the lab.
---@type Effect
return { name = "Mark", modifiers = { { stat = "armour", add = 5 } } }
