local fight = require("tracker.lib.fight")
local turns = require("tracker.lib.turns")

---@type Command
return {
  extends = "core:delete",
  -- Core would pass the turn on without regard to those who delay.
  before = function(_, args)
    args.vacated = args.name == fight.acting() and args.name.encounter or nil
    if args.vacated then
      args.vacated:remove(args.name)
    end
  end,
  after = function(_, args)
    if args.vacated and args.vacated.exists then
      turns.advance(args.vacated)
    end
  end,
}
