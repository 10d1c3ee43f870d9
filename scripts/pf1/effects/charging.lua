---@type Effect
return {
  name = "Charging",
  icon = "🐎",
  description = "+2 on melee attacks and -2 AC.",
  tags = { "situation" },
  duration = "until start of target",
  stacking = "strongest",
  modifiers = {
    { stat = "melee", add = 2 },
    { stat = "cmb", add = 2 },
    { stat = "ac", add = -2 },
  },
}
