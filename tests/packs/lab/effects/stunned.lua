---@type Effect
return { name = "Stunned", implies = { "flat_footed" }, blocks = "all", allows = { "self" } }
