---@type Effect
return {
  name = "Charmed",
  tags = { "magic", "debuff" },
  duration = "1h",
  stacking = "refresh",
  per_source = true,
  -- After whatever changes the target.
  priority = -10,
  on_command = {
    commands = "attack",
    run = function(effect, _, _, args)
      if args.target == effect.source then
        game.refuse("You cannot bring yourself to harm {target}.", args)
      end
    end,
  },
}
