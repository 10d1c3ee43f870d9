---@type Effect
return {
  name = "Cut",
  max_stacks = 2,
  fields = { depth = 1 },
  on_remove = function(effect, target, reason)
    target.place:announce("cut of depth {depth}: {reason}", { depth = effect.depth, reason = reason })
  end,
}
