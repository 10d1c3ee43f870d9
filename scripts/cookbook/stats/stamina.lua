---@type Stat
return {
  name = "Stamina",
  pool = { size = "con", every = "30s", refill_on = "cookbook:rest" },
  on_shortage = function(bearer)
    game.refuse("{name} is out of breath.", { name = bearer })
  end,
}
