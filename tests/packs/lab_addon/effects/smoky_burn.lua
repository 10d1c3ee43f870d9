---@type Effect
return {
  extends = "lab:burn",
  modifiers = { { stat = "reflex", add = -1 } },
  on_apply = function(_, target)
    target:apply("mark")
  end,
  on_tick = function(_, target)
    target:damage(10)
  end,
}
