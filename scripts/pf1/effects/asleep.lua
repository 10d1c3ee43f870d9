---@type Effect
return {
  name = "Asleep",
  icon = "💤",
  description = "Helpless until it is woken or wounded.",
  tags = { "situation", "ends_on_wound", "sleep" },
  stacking = "strongest",
  implies = { "helpless" },
}
