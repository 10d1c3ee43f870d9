---@type Effect
return { name = "Curse", duration = "10m", stacking = "ignore", outlasts_death = true }
