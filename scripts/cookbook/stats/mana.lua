---@type Stat
return {
  name = "Mana",
  default = 20,
  pool = { regain = 5, every = "1m" },
}
