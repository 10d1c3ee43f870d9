local loot = require("wasteland.lib.loot")

---@type Place
return {
  name = "Refinery",
  icon = "🏭",
  description = "The flare stacks have burned for thirty years.",
  exits = { "town", "crater" },
  fields = {
    creatures = { "firebug" },
    hazard = { effect = "burning", odds = 0.3, warning = "Jets of flame burst from the pipes." },
    things = {
      {
        name = "Fire Station",
        icon = "🚒",
        description = "It came too late, but it came equipped.",
        loot = loot.from("fire_station"),
      },
      {
        name = "Workbench",
        icon = "🧰",
        description = "Somebody was halfway through a repair.",
        loot = loot.from("workbench"),
      },
    },
  },
}
