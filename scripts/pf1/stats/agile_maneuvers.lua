---@type Stat
return {
  name = "Agile Maneuvers",
  description = "At 1, CMB uses Dex where that is better. The Tiny and smaller always use Dex.",
  default = 0,
  whole = true,
}
