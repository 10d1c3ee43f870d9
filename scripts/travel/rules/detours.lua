-- Whoever is moved by other means is no longer on the road that they took.
---@type Rule
return {
  on_move = function(character)
    character:remove("travelling")
  end,
}
