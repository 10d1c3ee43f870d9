---@type Item
return {
  name = "Corpse",
  icon = "⚰️",
  description = "They have no more use for what they carried.",
  tags = { "container" },
  stackable = false,
}
