-- lib/sheet.lua counts it into its bearer's AC.
---@type Item
return {
  name = "Shield",
  icon = "🛡️",
  description = "Gives a shield bonus while it is equipped.",
  tags = { "armor" },
  slot = "shield",
}
