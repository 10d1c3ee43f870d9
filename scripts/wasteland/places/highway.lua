local loot = require("wasteland.lib.loot")

---@type Place
return {
  name = "Old Highway",
  icon = "🛣️",
  description = "Six lanes of cars that never got out of town.",
  exits = { "camp", "town", "quarry" },
  fields = {
    creatures = { "feral_dog" },
    things = {
      {
        name = "Delivery Van",
        icon = "🚚",
        description = "The back doors hang open.",
        loot = loot.from("delivery_van"),
      },
      {
        name = "Road Sign",
        icon = "🪧",
        description = "Town ahead, quarry left. Under that, in paint: GUARD WHEN THEY WIND UP.",
      },
    },
  },
}
