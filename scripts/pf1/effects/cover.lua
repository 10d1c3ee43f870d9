---@type Effect
return {
  name = "Cover",
  icon = "🧱",
  description = "+4 AC and +2 on Reflex saves.",
  tags = { "situation", "shelter" },
  stacking = "strongest",
  modifiers = { { stat = "ac", add = 4, type = "cover" }, { stat = "ref", add = 2, type = "cover" } },
}
