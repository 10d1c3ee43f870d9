---@type Item
return {
  name = "Dud",
  treats = { "burn" },
  on_use = function(_, _, target)
    target:damage(5)
    error("broken on purpose")
  end,
}
