---@type Place
return {
  name = "Ruined Town",
  icon = "🏚️",
  description = "Shop fronts without glass, and fresh boot prints in the dust.",
  exits = { "highway", "hospital", "refinery" },
  fields = {
    creatures = { "raider" },
    things = {
      {
        name = "Grocery",
        icon = "🏪",
        description = "Looted a hundred times, never thoroughly.",
        loot = { { item = "canned_beans" }, { item = "dried_meat", odds = 0.5 } },
      },
      {
        name = "Gym",
        icon = "🏋️",
        description = "The punching bag has been stabbed.",
        loot = { { item = "scrap" }, { item = "boxing_manual", odds = 0.6 } },
      },
    },
  },
}
