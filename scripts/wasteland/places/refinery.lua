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
        loot = { { item = "burn_gel" }, { item = "fire_suit", odds = 0.4 } },
      },
      {
        name = "Workbench",
        icon = "🧰",
        description = "Somebody was halfway through a repair.",
        loot = { { item = "scrap", count = 2 }, { item = "blowtorch", odds = 0.4 } },
      },
    },
  },
}
