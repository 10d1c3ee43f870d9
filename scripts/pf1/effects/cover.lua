---@type Effect
return {
  name = "Cover",
  icon = "🧱",
  description = "+4 AC.",
  tags = { "situation" },
  stacking = "strongest",
  modifiers = { { stat = "ac", add = 4 } },
}
