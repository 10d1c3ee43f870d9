---@type Item
return {
  name = "Corpse",
  icon = "⚰️",
  description = "They have no more use for what they carried.",
  tags = { "container" },
  stackable = false,
  -- Whose it is, as text that can be translated, which an item's own name cannot.
  fields = { title = false },
}
