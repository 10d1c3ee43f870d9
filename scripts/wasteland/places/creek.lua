local loot = require("wasteland.lib.loot")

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
        loot = loot.from("hand_pump"),
      },
      {
        name = "Torn Tent",
        icon = "⛺",
        description = "Its owner left in a hurry.",
        loot = loot.from("torn_tent"),
      },
    },
  },
}
