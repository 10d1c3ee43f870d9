local loot = require("wasteland.lib.loot")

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
        loot = loot.from("berry_thicket"),
      },
      {
        name = "Sunken Boat",
        icon = "🛶",
        description = "A first-aid tin is lashed under the seat.",
        loot = loot.from("sunken_boat"),
      },
    },
  },
}
