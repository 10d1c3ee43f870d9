---@type Effect
return {
  name = "Call Wolf",
  bearers = "character",
  tags = { "magic" },
  duration = "10m",
  max_stacks = 1,
  on_apply = function(effect, target)
    local wolf = target.place:spawn({ creature = "wolf", keeper = target.player })
    wolf:apply("summoned", { source = target, parent = effect })
  end,
}
