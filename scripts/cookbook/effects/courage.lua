---@type Effect
return {
  name = "Courage",
  immune = { "fear" },
  suppresses = { "fear" },
}
