---@type Place
return {
  name = "Black Marsh",
  icon = "🌿",
  description = "Reeds, oily water and bubbles that smell of almonds.",
  exits = { "creek", "crater" },
  fields = {
    creatures = { "marsh_viper" },
    hazard = { effect = "poisoned", odds = 0.3, warning = "Poisonous gas seeps from the water." },
    things = {
      {
        name = "Berry Thicket",
        icon = "🫐",
        description = "The birds leave these alone.",
        loot = { { item = "marsh_berries", count = 2 } },
      },
      {
        name = "Sunken Boat",
        icon = "🛶",
        description = "A first-aid tin is lashed under the seat.",
        loot = { { item = "antidote" }, { tag = "medicine", odds = 0.5 } },
      },
    },
  },
}
