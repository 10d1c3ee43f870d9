---@type Item
return {
  name = "Heat Pack",
  icon = "♨️",
  description = "Snap it and hold it close.",
  tags = { "medicine" },
  treats = { "frozen" },
  fields = { heals = 5 },
  on_use = function(item, _, target)
    target:heal(item.heals)
  end,
}
