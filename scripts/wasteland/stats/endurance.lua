---@type Stat
return {
  name = "Endurance",
  description = "Each point makes afflictions a tenth shorter, up to seven tenths.",
  default = 0,
  min = 0,
  whole = true,
}
