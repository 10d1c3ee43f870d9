---@type Item
return { name = "Elixir", treats = { "hellfire" } }
