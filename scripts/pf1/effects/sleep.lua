---@type Effect
return {
  name = "Sleep",
  icon = "😴",
  description = "Asleep until it is woken or wounded.",
  tags = { "spell", "ends_on_wound" },
  duration = "1m",
  stacking = "strongest",
  implies = { "asleep" },
}
