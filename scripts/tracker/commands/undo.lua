local fight = require("tracker.lib.fight")
local roster = require("tracker.lib.roster")
local turns = require("tracker.lib.turns")

-- The verbs that a GM knows, for the commands behind buttons.
local TYPED_AS = {
  end_turn = "next",
  escape = "next",
  remove_one = "remove",
  prolong_one = "prolong",
  delete_defeated = "delete",
}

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
    local text = game.text("↩ Took back {verb}.", { verb = game.verb(TYPED_AS[verb] or verb) })
    if had_secrets or is_anyone_hidden() then
      -- Players did not see what was done to a hidden creature, and the verb would give it away.
      text = game.secret(text, game.text("↩ The last command is taken back."))
    end
    ctx:reply(text)
    local encounter = fight.current()
    if encounter and encounter.acting then
      turns.announce(encounter, encounter.acting)
    end
  end,
}
