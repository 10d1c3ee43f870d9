---@type Effect
return {
  like = "cover",
  name = "Improved cover",
  description = "+8 AC, +4 on Reflex saves, +10 on Stealth, and improved evasion.",
  modifiers = {
    { stat = "ac", add = 8, type = "cover" },
    { stat = "ref", add = 4, type = "cover" },
    { stat = "stealth", add = 10 },
    { stat = "evasion", at_least = 2 },
  },
}
