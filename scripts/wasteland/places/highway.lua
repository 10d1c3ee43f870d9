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
        loot = {
          { item = "canned_beans" },
          { item = "scrap", odds = 0.7 },
          { item = "clean_water", odds = 0.5 },
        },
      },
      {
        name = "Road Sign",
        icon = "🪧",
        description = "Town ahead, quarry left. Under that, in paint: GUARD WHEN THEY WIND UP.",
      },
    },
  },
}
