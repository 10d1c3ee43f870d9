---@type Effect
return {
  name = "Frail",
  modifiers = { { stat = "max_hp", add = -20 } },
  on_heal = function(_, _, hit)
    hit.amount = hit.amount / 2
  end,
}
