local staff = require("core.lib.staff")
local targets = require("core.lib.targets")

return staff.command({
  description = "Put characters in another place",
  who = "admin",
  world = "shared",
  section = "For the GM",
  paged = true,
  args = {
    { name = "targets", type = "characters" },
    { name = "place", type = "place", keyword = "to" },
  },
  run = function(ctx, args)
    if args.place.for_dead then
      game.refuse("{place} is only for the dead.", args)
    end
    targets.each(ctx, args.targets, function(target)
      if not target.alive then
        return "{target} is dead.", nil, true
      end
      target:move(game.place(args.place))
      game.emit("core:teleported", target)
      return "{target} is now at {place}.", { place = args.place }
    end)
  end,
})
