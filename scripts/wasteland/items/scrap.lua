---@type Item
return {
  name = "Scrap",
  icon = "🔩",
  description = "Mara at the camp trades supplies for it.",
}
