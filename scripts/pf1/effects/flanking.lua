---@type Effect
return {
  name = "Flanking",
  icon = "↔️",
  description = "+2 on melee attacks.",
  tags = { "situation" },
  stacking = "strongest",
  modifiers = {
    { stat = "melee", add = 2 },
    { stat = "cmb", add = 2 },
  },
}
