---@type Stat
return {
  name = "Con",
  default = 10,
  min = 1,
  max = 30,
  whole = true,
  on_change = function(character, change)
    character.hp = character.hp + (change.to - change.from) * 5
  end,
}
