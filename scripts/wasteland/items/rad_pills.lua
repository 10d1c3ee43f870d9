---@type Item
return {
  name = "Rad Pills",
  icon = "🧪",
  description = "They taste of chalk and coins.",
  tags = { "medicine" },
  treats = { "radiation" },
  fields = { heals = 5 },
  on_use = function(item, _, target)
    target:heal(item.heals)
  end,
}
