---@type Effect
return { name = "Hellfire", tags = { "fire" }, cured_by = { "elixir" } }
