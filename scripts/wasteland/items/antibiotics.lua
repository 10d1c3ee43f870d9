---@type Item
return {
  name = "Antibiotics",
  icon = "💊",
  description = "Long past their date, and still the best there is.",
  tags = { "medicine" },
  treats = { "infected" },
  fields = { heals = 20 },
  on_use = function(item, _, target)
    target:heal(item.heals)
  end,
}
