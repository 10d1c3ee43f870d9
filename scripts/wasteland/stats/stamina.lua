---@type Stat
return {
  name = "Stamina",
  description = "Actions spend it. Food and time bring it back.",
  default = 100,
  min = 0,
  max = 100,
  whole = true,
  -- Stored worlds have this timer running under that name.
  pool = { every = { setting = "stamina_every" }, timer = "recover" },
  on_shortage = function(character, cost)
    game.refuse(
      "😮‍💨 You are too tired: that takes {cost} stamina, and you have {left}. Eat, or rest: 1 returns every {period}.",
      { cost = cost, left = character:stat("stamina"), period = game.duration(settings.stamina_every) },
      { buttons = { { label = "🍴 Eat", command = "eat" } } }
    )
  end,
}
