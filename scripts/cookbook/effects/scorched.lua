---@type Effect
return {
  name = "Scorched",
  bearers = "character",
  on_tick = { damage = 4 },
}
