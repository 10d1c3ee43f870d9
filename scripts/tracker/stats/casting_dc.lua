---@type Stat
return {
  name = "Casting DC",
  description = "The DC of its spells, in Pathfinder before the spell's level. At 0, it is worked out.",
  tags = { "trait" },
  gives_way = true,
  default = 0,
  whole = true,
  min = 0,
}
