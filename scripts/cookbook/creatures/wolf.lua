---@type Creature
return {
  name = "Wolf",
  stats = { max_hp = 20 },
}
