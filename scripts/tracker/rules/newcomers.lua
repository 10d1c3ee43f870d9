-- Whoever is made during a fight rolls initiative and joins it.
local fight = require("tracker.lib.fight")
local initiative = require("tracker.lib.initiative")
local roster = require("tracker.lib.roster")
local targets = require("core.lib.targets")

---@type Rule
return {
  -- The roll waits for the end of the command, when the character has all its stats.
  on_spawn = function(character)
    local encounter = game.is_table() and fight.current()
    if encounter and encounter.data.first_newcomer == nil then
      encounter.data.first_newcomer = character.id
    end
  end,

  after_command = function(ctx)
    local encounter = game.is_table() and fight.current()
    if not encounter or encounter.data.first_newcomer == nil then
      return
    end
    local newcomers = {}
    for _, character in ipairs(roster.present(ctx.place:characters())) do
      if character.id >= encounter.data.first_newcomer and character.encounter == nil then
        table.insert(newcomers, character)
      end
    end
    encounter.data.first_newcomer = nil
    local counts = initiative.roll(ctx, newcomers)
    targets.each(ctx, newcomers, function(character)
      fight.seat(encounter, character, counts[character.id])
      character.data.is_newcomer = true
      return "{target} joins the fight on {count}.", { count = counts[character.id] }
    end)
  end,

  on_turn_start = function(_, member)
    if member.data.is_newcomer then
      member.data.is_newcomer = nil
    end
  end,
}
