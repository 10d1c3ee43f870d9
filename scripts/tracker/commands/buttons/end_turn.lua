local fight = require("tracker.lib.fight")
local turns = require("tracker.lib.turns")

---@type Command
return {
  description = "The Next and Skip buttons",
  world = "tables",
  hidden = true,
  despite = "all",
  args = { { name = "turn", type = "integer" } },
  run = function(ctx, args)
    turns.check_current(fight.required(), args.turn)
    ctx:call("next")
  end,
}
