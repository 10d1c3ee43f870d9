---@type Stat
return {
  name = "Combat Reflexes",
  description = "At 1, Dex adds attacks of opportunity, and they can be made flat-footed.",
  default = 0,
  whole = true,
}
