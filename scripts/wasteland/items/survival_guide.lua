---@type Item
return {
  name = "Survival Guide",
  icon = "📗",
  description = "Teaches Hardy.",
  tags = { "book" },
  fields = { teaches = "hardy" },
}
