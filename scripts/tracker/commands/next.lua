local fight = require("tracker.lib.fight")
local turns = require("tracker.lib.turns")

---@type Command
return {
  description = "End the turn: your own, or for a GM anyone's",
  world = "tables",
  despite = "all",
  run = function(ctx)
    turns.pass(ctx, fight.required())
  end,
}
