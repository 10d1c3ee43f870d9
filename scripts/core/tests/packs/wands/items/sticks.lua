---@type Item[]
return {
  { id = "stick", name = "Stick" },
  {
    id = "wand",
    name = "Wand",
    stackable = false,
    consumable = false,
    stats = { charges = 3 },
    cost = { charges = 1 },
    on_use = function(_, user)
      user:tell("Sparks fly.")
    end,
  },
}
