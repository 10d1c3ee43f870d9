---@type Item
return {
  name = "Pickaxe",
  icon = "⛏️",
  description = "+3 strength. Carry it to mine without getting hurt.",
  slot = "hand",
  modifiers = { { stat = "strength", add = 3 } },
  tags = { "mining_tool" },
}
