-- The tracker's part in each round and turn.
local fight = require("tracker.lib.fight")
local turns = require("tracker.lib.turns")
local waiting = require("tracker.lib.waiting")

local LAPSED = { delay = "{name}'s delayed turn is lost.", ready = "{name}'s readied action is lost." }

---@type Rule
return {
  -- Last, so that a turn is announced as the other rules have left it.
  priority = -100,

  on_round = function(encounter)
    fight.end_surprise(encounter:order())
    if settings.reroll_initiative and game.is_table() then
      fight.reroll(encounter)
    end
  end,

  on_turn_start = function(encounter, member)
    if not game.is_table() then
      return
    end
    local wait = waiting.of(member)
    waiting.set(member, nil)
    if wait and wait.kind == "spent" then
      -- Its action is taken, and the turn comes only so that its effects tick.
      encounter:next()
      return
    elseif wait and not wait.is_placed then
      member:tell(LAPSED[wait.kind], { name = member })
    end
    turns.start(encounter, member)
  end,

  -- For a command of another pack that has passed the turn by itself.
  after_command = function()
    local encounter = game.is_table() and fight.current()
    if encounter then
      turns.go_on(encounter)
    end
  end,

  on_death = function(character)
    waiting.set(character, nil)
  end,

  on_encounter_end = function(encounter)
    for _, member in ipairs(encounter:order()) do
      waiting.set(member, nil)
    end
  end,

  events = {
    ["tracker:left"] = function(_, member)
      waiting.set(member, nil)
    end,
  },
}
