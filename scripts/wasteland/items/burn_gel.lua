---@type Item
return {
  name = "Burn Gel",
  icon = "🧴",
  description = "Smothers flames and cools the skin.",
  tags = { "medicine" },
  treats = { "burning" },
  fields = { heals = 10 },
  on_use = function(item, _, target)
    target:heal(item.heals)
  end,
}
