---@type Item
return {
  name = "Bandage",
  icon = "🩹",
  description = "Clean, mostly.",
  tags = { "medicine" },
  treats = { "bleeding" },
  fields = { heals = 15 },
  on_use = function(item, _, target)
    target:heal(item.heals)
  end,
}
