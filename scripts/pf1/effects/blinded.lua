---@type Effect
return {
  name = "Blinded",
  icon = "🙈",
  description = "-2 AC, no Dex to AC, and half of its attacks miss. -4 on Str and Dex skills.",
  tags = { "condition", "denies_dex" },
  stacking = "strongest",
  modifiers = {
    { stat = "ac", add = -2 },
    { stat = "physical_skills", add = -4 },
    { stat = "aoo", at_most = 0 },
  },
}
