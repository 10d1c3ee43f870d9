---@type Item
return {
  name = "Banner",
  stackable = false,
  consumable = false,
  on_use = function(item)
    item:apply("unfurled")
  end,
}
