---@type Stat
return {
  name = "Extra attacks",
  description = "How many more attacks a full attack has, with its first weapon and at its best bonus.",
  tags = { "trait" },
  default = 0,
  whole = true,
  min = 0,
  max = 9,
}
