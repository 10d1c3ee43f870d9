local loot = require("wasteland.lib.loot")

---@type Place
return {
  name = "Hospital",
  icon = "🏥",
  description = "Trolleys block the corridors. Something shuffles upstairs.",
  exits = { "town" },
  fields = {
    creatures = { "ghoul" },
    hazard = { effect = "infected", odds = 0.2, warning = "The air is thick with mould." },
    things = {
      {
        name = "Pharmacy",
        icon = "⚕️",
        description = "The shutter is bent just enough.",
        loot = loot.from("pharmacy"),
      },
      {
        name = "X-ray Room",
        icon = "🩻",
        description = "Lead walls, and a rack of protective clothing.",
        loot = loot.from("xray_room"),
      },
    },
  },
}
