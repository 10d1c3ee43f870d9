local fight = require("tracker.lib.fight")
local gate = require("core.lib.gate")
local turns = require("tracker.lib.turns")

---@type Command
return {
  description = "The Next and Skip buttons",
  world = "tables",
  hidden = true,
  despite = gate.ALWAYS,
  args = { { name = "turn", type = "integer" } },
  run = function(ctx, args)
    local encounter = fight.required()
    turns.check_current(encounter, args.turn)
    turns.pass(ctx, encounter)
  end,
}
