local loot = require("wasteland.lib.loot")

---@type Place
return {
  name = "Camp",
  icon = "🏕️",
  description = "A ring of dead buses around a fire. Nobody fights inside it.",
  start = true,
  tags = { "safe" },
  exits = { "highway", "creek" },
  fields = {
    things = {
      {
        name = "Locker",
        icon = "🗄️",
        description = "Shared supplies. Take what you need, the sign says.",
        loot = loot.from("locker"),
      },
      {
        name = "Mara",
        icon = "👵",
        description = "She runs the camp, trades for scrap, and has eaten everything once.",
        teaches = "iron_stomach",
        sells = {
          { item = "canned_beans", price = 2 },
          { item = "bandage", price = 2 },
          { item = "antibiotics", price = 4 },
          { item = "rad_pills", price = 3 },
          { item = "antidote", price = 3 },
          { item = "burn_gel", price = 3 },
          { item = "heat_pack", price = 2 },
          { tag = "revives", price = 4 },
          { item = "pickaxe", price = 5 },
          { item = "leather_jacket", price = 10 },
        },
      },
      {
        name = "Radio",
        icon = "📻",
        description = "Dead for want of one valve. The bunker past the mountains had spares.",
      },
      {
        name = "Rubble",
        icon = "🪨",
        description = "A fallen wall with a little metal in it. The quarry has more.",
        ore = loot.from("rubble"),
      },
    },
  },
}
