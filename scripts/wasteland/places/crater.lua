local loot = require("wasteland.lib.loot")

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
        loot = loot.from("mushroom_ring"),
      },
      {
        name = "Fused Wreck",
        icon = "🪨",
        description = "A whole street, melted into one rich lump.",
        ore = loot.from("fused_wreck"),
      },
    },
  },
}
