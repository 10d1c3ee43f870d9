---@type Effect
return {
  name = "Prayed Today",
  stacking = "ignore",
  blocks = "pray",
  on_apply = function(effect)
    effect:set_timer("reset")
  end,
  timers = {
    reset = {
      at = "04:00",
      run = function(effect)
        effect:remove("expired")
      end,
    },
  },
}
