---@type Place
return {
  name = "Dry Creek",
  icon = "🏜️",
  description = "A bed of cracked mud that turns soft and green downstream.",
  exits = { "camp", "marsh" },
  fields = {
    creatures = { "giant_rat" },
    things = {
      {
        name = "Hand Pump",
        icon = "🚰",
        description = "It still draws, if you are patient.",
        loot = { { item = "clean_water" } },
      },
      {
        name = "Torn Tent",
        icon = "⛺",
        description = "Its owner left in a hurry.",
        loot = { { item = "dried_meat" }, { item = "survival_guide", odds = 0.4 } },
      },
    },
  },
}
