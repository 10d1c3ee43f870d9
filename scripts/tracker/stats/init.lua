---@type Stat
return {
  name = "Initiative",
  description = "Added to a d20 for a place in the order. The higher one wins a tie.",
  tags = { "rolled" },
  default = 0,
  whole = true,
}
