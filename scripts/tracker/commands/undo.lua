local fight = require("tracker.lib.fight")
local gate = require("core.lib.gate")
local turns = require("tracker.lib.turns")

---@type Command
return {
  description = "Take back the table's last command",
  world = "tables",
  who = "gm",
  despite = gate.ALWAYS,
  run = function(ctx)
    local verb = game.undo() or game.refuse("There is nothing to undo.")
    -- Players are not to learn that something was hidden.
    ctx:reply("↩ Took back /{verb}.", { verb = verb }, { private = verb == "hide" })
    local encounter = fight.current()
    if encounter and encounter.acting then
      turns.announce(encounter, encounter.acting)
    end
  end,
}
