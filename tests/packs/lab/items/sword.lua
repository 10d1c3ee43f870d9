---@type Item
return {
  name = "Sword",
  slot = "hand",
  modifiers = { { stat = "might", add = 2 } },
  on_equip = function(item, wearer)
    wearer:tell("{item} is drawn.", { item = item })
  end,
  on_unequip = function(item, wearer)
    wearer:tell("{item} is sheathed.", { item = item })
  end,
}
