---@type Creature
return {
  name = "Raider",
  icon = "🥷",
  description = "Wants your boots, and has a blade to ask with.",
  stats = { max_hp = 32, strength = 3 },
  fields = {
    inflicts = { effect = "bleeding", odds = 0.35 },
    loot = {
      { item = "scrap", count = 2 },
      { item = "bandage", odds = 0.5 },
      { item = "machete", odds = 0.3 },
      { item = "leather_jacket", odds = 0.3 },
    },
  },
}
