---@type Stat
return {
  name = "Stamina",
  description = "Actions spend it. Food and time bring it back.",
  default = 100,
  min = 0,
  max = 100,
  whole = true,
}
