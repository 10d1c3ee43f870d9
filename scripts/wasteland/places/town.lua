local loot = require("wasteland.lib.loot")

---@type Place
return {
  name = "Ruined Town",
  icon = "🏚️",
  description = "Shop fronts without glass, and fresh boot prints in the dust.",
  exits = { "highway", "hospital", "refinery" },
  fields = {
    creatures = { "raider" },
    things = {
      {
        name = "Grocery",
        icon = "🏪",
        description = "Looted a hundred times, never thoroughly.",
        loot = loot.from("grocery"),
      },
      {
        name = "Gym",
        icon = "🏋️",
        description = "The punching bag has been stabbed.",
        loot = loot.from("gym"),
      },
    },
  },
}
