---@type Effect
return {
  like = "cover",
  name = "Partial cover",
  description = "+2 AC and +1 on Reflex saves.",
  modifiers = { { stat = "ac", add = 2, type = "cover" }, { stat = "ref", add = 1, type = "cover" } },
}
