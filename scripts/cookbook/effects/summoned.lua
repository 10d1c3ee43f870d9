---@type Effect
return {
  name = "Summoned",
  bearers = "character",
  on_remove = function(_, target)
    target.place:announce("{name} fades away.", { name = target })
    target:delete()
  end,
}
