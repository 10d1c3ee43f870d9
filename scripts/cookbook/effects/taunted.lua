---@type Effect
return {
  name = "Taunted",
  tags = { "debuff" },
  duration = "3 ticks",
  max_stacks = 1,
  ends_on = { "source_dies", "source_leaves" },
  on_command = {
    commands = "attack",
    run = function(effect, _, _, args)
      args.target = effect.source or args.target
    end,
  },
}
