local fight = require("tracker.lib.fight")
local gate = require("core.lib.gate")
local turns = require("tracker.lib.turns")

-- The verbs that a GM knows, for the commands behind buttons.
local TYPED_AS =
  { end_turn = "next", remove_one = "remove", prolong_one = "prolong", delete_defeated = "delete" }

---@type Command
return {
  description = "Take back the table's last command",
  world = "tables",
  who = "gm",
  despite = gate.ALWAYS,
  run = function(ctx)
    local verb = game.undo() or game.refuse("There is nothing to undo.")
    -- Players are not to learn that something was hidden.
    ctx:reply("↩ Took back /{verb}.", { verb = TYPED_AS[verb] or verb }, { private = verb == "hide" })
    local encounter = fight.current()
    if encounter and encounter.acting then
      turns.announce(encounter, encounter.acting)
    end
  end,
}
