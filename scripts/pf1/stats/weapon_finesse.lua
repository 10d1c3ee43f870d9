---@type Stat
return {
  name = "Weapon Finesse",
  description = "At 1, melee attacks use Dex where it is better than Str.",
  default = 0,
  whole = true,
}
