---@type Item
return {
  name = "Tonic",
  fields = { strength = 10 },
  on_use = function(item, _, target)
    if target:heal(item.strength) == 0 then
      game.refuse("{target} is not hurt.", { target = target })
    end
  end,
}
