---@type Effect
return {
  name = "Faulty",
  duration = "2 ticks",
  on_tick = function(_, target)
    target:damage(50)
    target.place:announce("The faulty tick was heard.")
    error("broken on purpose")
  end,
}
