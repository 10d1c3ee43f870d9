---@type Effect
return {
  name = "Mage Armor",
  icon = "🔮",
  description = "+4 armor bonus to AC.",
  tags = { "spell" },
  duration = "1h",
  stacking = "strongest",
  modifiers = { { stat = "ac", add = 4, type = "armor" } },
  aliases = { "mage_armour" },
}
