---@type Effect
return {
  name = "Prone",
  icon = "🔻",
  description = "-4 on melee attacks and AC against them, +4 AC against ranged. Standing up provokes.",
  tags = { "condition" },
  stacking = "strongest",
  modifiers = {
    { stat = "melee", add = -4 },
    { stat = "cmb", add = -4 },
    { stat = "ac_melee", add = -4 },
    { stat = "ac_ranged", add = 4 },
  },
}
