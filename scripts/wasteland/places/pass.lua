local loot = require("wasteland.lib.loot")

---@type Place
return {
  name = "Frozen Pass",
  icon = "🏔️",
  description = "The winter that followed the bombs never left this road.",
  exits = { "quarry", "bunker" },
  fields = {
    creatures = { "frost_wolf" },
    hazard = { effect = "frozen", odds = 1, warning = "The wind cuts to the bone." },
    things = {
      {
        name = "Buried Convoy",
        icon = "🚛",
        description = "Army trucks, up to their mirrors in snow.",
        loot = loot.from("buried_convoy"),
      },
    },
  },
}
