---@type Effect
return {
  name = "Antimagic Field",
  suppresses = { "magic" },
}
