---@type Item
return {
  name = "Boxing Manual",
  icon = "📕",
  description = "Teaches Brawler.",
  tags = { "book" },
  fields = { teaches = "brawler" },
}
