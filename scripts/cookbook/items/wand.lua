---@type Item
return {
  name = "Wand",
  stackable = false,
  consumable = false,
  stats = { charges = 3 },
  cost = { charges = 1 },
  on_use = function(_, user, target)
    target:damage(7, { source = user })
  end,
}
