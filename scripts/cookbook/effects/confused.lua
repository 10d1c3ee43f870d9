---@type Effect
return {
  name = "Confused",
  tags = { "magic", "debuff" },
  duration = "3 ticks",
  stacking = "refresh",
  on_command = {
    commands = "attack",
    run = function(_, target, ctx, args)
      if game.roll("d6") <= 3 then
        ctx:reply("{name} swings wildly.", { name = target })
        args.target = target
      end
    end,
  },
}
