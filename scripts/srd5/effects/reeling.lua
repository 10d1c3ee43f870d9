-- Not `incapacitated`, which would break its concentration.
---@type Effect
return {
  name = "Reeling",
  icon = "😮‍💨",
  description = "Loses its turn, after Haste or in a Stinking Cloud.",
  duration = "until end of target",
  gives_way = true,
  stacking = "refresh",
  blocks = { "action" },
}
