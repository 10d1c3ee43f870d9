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
        loot = { { item = "antibiotics" }, { tag = "medicine", odds = 0.8 }, { tag = "revives", odds = 0.6 } },
      },
      {
        name = "X-ray Room",
        icon = "🩻",
        description = "Lead walls, and a rack of protective clothing.",
        loot = { { item = "rad_pills" }, { item = "hazmat_suit", odds = 0.5 } },
      },
    },
  },
}
