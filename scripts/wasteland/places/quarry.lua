---@type Place
return {
  name = "Quarry",
  icon = "⛰️",
  description = "A stepped pit where the old world dumped its machines.",
  exits = { "highway", "pass" },
  fields = {
    creatures = { "giant_rat" },
    things = {
      {
        name = "Tool Shed",
        icon = "🛖",
        description = "The padlock held. The wall did not.",
        loot = { { item = "pickaxe" }, { item = "heat_pack", odds = 0.5 } },
      },
      {
        name = "Metal Seam",
        icon = "🪨",
        description = "Crushed machines, pressed into the rock.",
        ore = { { item = "scrap", count = 2 }, { item = "scrap", odds = 0.5 } },
      },
    },
  },
}
