---@type Place
return {
  name = "Glass Crater",
  icon = "🌋",
  description = "A bowl of green glass, a mile across and faintly warm.",
  exits = { "marsh", "refinery", "bunker" },
  fields = {
    creatures = { "ghoul" },
    hazard = { effect = "radiation", odds = 1, warning = "The ground is radioactive." },
    things = {
      {
        name = "Mushroom Ring",
        icon = "🍄",
        description = "You could read by them.",
        loot = { { item = "glowcap", count = 2 } },
      },
      {
        name = "Fused Wreck",
        icon = "🪨",
        description = "A whole street, melted into one rich lump.",
        ore = { { item = "scrap", count = 4 } },
      },
    },
  },
}
