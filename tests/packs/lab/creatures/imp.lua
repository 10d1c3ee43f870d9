---@type Creature
return {
  name = "Imp",
  stats = { max_hp = 12, might = 4 },
  items = { salve = 2 },
  immune = { "fire" },
  on_spawn = function(character)
    character:apply("nimble")
  end,
  on_death = function(character, death)
    character.place:announce("The imp bursts: {cause}.", death)
  end,
}
