---@type Stat
return {
  name = "Hit Dice",
  description = "As many negative levels kill. At 0, unknown, none do.",
  tags = { "trait" },
  default = 0,
  whole = true,
  aliases = { "hd", "level" },
  min = 0,
}
