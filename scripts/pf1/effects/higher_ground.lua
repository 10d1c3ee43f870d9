---@type Effect
return {
  name = "Higher ground",
  icon = "⛰️",
  description = "+1 on melee attacks.",
  tags = { "situation" },
  stacking = "strongest",
  modifiers = {
    { stat = "melee", add = 1 },
    { stat = "cmb", add = 1 },
  },
}
