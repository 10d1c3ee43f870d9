-- lib/sheet.lua counts it into its wearer's AC.
---@type Item
return {
  name = "Armor",
  icon = "🦺",
  description = "Gives an armor bonus while it is equipped.",
  tags = { "armor" },
  slot = "armor",
}
