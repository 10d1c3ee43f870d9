local loot = require("wasteland.lib.loot")

---@type Place
return {
  name = "Bunker",
  icon = "🚪",
  description = "Bones lie around the open blast door. Nobody survives the Warden without armour and a real weapon.",
  exits = { "pass", "crater" },
  fields = {
    creatures = { "warden" },
    things = {
      {
        name = "Store Room",
        icon = "📦",
        description = "Enough for a hundred people who never arrived.",
        loot = loot.from("store_room"),
      },
      {
        name = "Terminal",
        icon = "🖥️",
        description = "SPARE VALVES: 1. LOCATION: INSTALLED IN WARDEN UNIT.",
      },
    },
  },
}
