---@type Place
return {
  name = "Cellar",
  exits = { "hall" },
  on_enter = function(_, character)
    character:apply("mark")
  end,
  on_leave = function(_, character)
    character:remove("mark")
  end,
}
