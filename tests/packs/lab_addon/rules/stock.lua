---@type Rule
return {
  on_load = function()
    if #game.place():items("salve") == 0 then
      game.place():give("salve")
    end
  end,
}
