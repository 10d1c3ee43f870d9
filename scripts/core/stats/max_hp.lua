---@type Stat
return {
  name = "Max HP",
  description = "Healing stops here.",
  default = 100,
  whole = true,
}
