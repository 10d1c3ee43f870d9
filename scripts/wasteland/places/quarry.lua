local loot = require("wasteland.lib.loot")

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
        loot = loot.from("tool_shed"),
      },
      {
        name = "Metal Seam",
        icon = "🪨",
        description = "Crushed machines, pressed into the rock.",
        ore = loot.from("metal_seam"),
      },
    },
  },
}
