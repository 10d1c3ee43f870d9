-- The rows of plants.csv are `like` this item, so they have its on_use with numbers of their own.
---@type Item
return {
  name = "Apple",
  icon = "🍎",
  fields = { heals = 5 },
  on_use = function(item, _, target)
    target:tell("{name} regains {healed} HP.", { name = target, healed = target:heal(item.heals) })
  end,
}
