---@type Item
return {
  name = "Antidote",
  icon = "💉",
  description = "Milked from marsh vipers.",
  tags = { "medicine" },
  treats = { "poisoned" },
  fields = { heals = 5 },
  on_use = function(item, _, target)
    target:heal(item.heals)
  end,
}
