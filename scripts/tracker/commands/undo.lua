local fight = require("tracker.lib.fight")
local roster = require("tracker.lib.roster")
local turns = require("tracker.lib.turns")

-- The verbs that a GM knows, for the commands behind buttons.
local TYPED_AS =
  { end_turn = "next", remove_one = "remove", prolong_one = "prolong", delete_defeated = "delete" }

---@return boolean
local function is_anyone_hidden()
  local everyone = roster.all()
  return #roster.visible(everyone) < #everyone
end

---@type Command
return {
  description = "Take back the table's last command",
  world = "tables",
  who = "gm",
  despite = "all",
  run = function(ctx)
    local had_secrets = is_anyone_hidden()
    local verb = game.undo() or game.refuse("There is nothing to undo.")
    -- Players did not see what was done to a hidden creature, and the verb would give it away.
    local is_secret = had_secrets or is_anyone_hidden()
    ctx:reply("↩ Took back /{verb}.", { verb = TYPED_AS[verb] or verb }, { private = is_secret })
    if is_secret then
      ctx:reply("↩ The last command is taken back.")
    end
    local encounter = fight.current()
    if encounter and encounter.acting then
      turns.announce(encounter, encounter.acting)
    end
  end,
}
