-- The table's one encounter: starting, joining, leaving and ending it.
local initiative = require("tracker.lib.initiative")
local roster = require("tracker.lib.roster")
local ruleset = require("tracker.lib.ruleset")

local fight = {}

fight.ROUND_SECONDS = 6

local SURPRISE_ROUND = 0

---@return Encounter?
function fight.current()
  return game.place():encounters()[1]
end

--- The fight, for a command that makes no sense without one.
---@return Encounter
function fight.required()
  return fight.current() or game.refuse("There is no fight. The GM starts one with /begin.")
end

---@param encounter Encounter
---@return Text
function fight.round_name(encounter)
  local template = encounter.round == SURPRISE_ROUND and "Surprise round" or "Round {round}"
  return game.text(template, { round = encounter.round })
end

--- Tells the present turn from every other, for what comes once a turn.
---@param encounter Encounter
---@return string
function fight.turn_key(encounter)
  return string.format("%d.%d", encounter.id, encounter.data.turn or 0)
end

--- Whose turn it is at the table.
---@return Character?
function fight.acting()
  local encounter = game.is_table() and fight.current()
  return encounter and encounter.acting or nil
end

---@param encounter Encounter
---@param member Character
---@return integer
function fight.position(encounter, member)
  for position, other in ipairs(encounter:order()) do
    if other == member then
      return position
    end
  end
  error("not a member of this encounter")
end

--- Says whether a member has had this round's turn, and leaves it where it is.
---@param encounter Encounter
---@param member Character
---@param acted boolean
function fight.set_acted(encounter, member, acted)
  encounter:add(member, { after = member, acted = acted })
end

---@param characters Character[]
function fight.end_surprise(characters)
  for _, character in ipairs(characters) do
    character:remove("surprised")
  end
end

--- Whether a member loses its turn to surprise, in a game that has no surprise round.
---@param member Character
---@return boolean
function fight.is_caught_out(member)
  return member:has("surprised") and ruleset.current().surprise == "turn"
end

--- Seats everyone, with a surprise round if only some are surprised. Nobody has the turn yet.
---@param seats Seat[] In the order of their turns.
---@return Encounter
function fight.begin(seats)
  local surprised = {}
  for _, seat in ipairs(seats) do
    roster.bring_on(seat.character)
    if seat.character:has("surprised") then
      table.insert(surprised, seat.character)
    end
  end
  if #surprised == 0 or #surprised == #seats then
    fight.end_surprise(surprised)
    return game.place():begin(seats)
  elseif fight.is_caught_out(surprised[1]) then
    return game.place():begin(seats)
  end
  local encounter = game.place():begin(seats, { round = SURPRISE_ROUND })
  for _, character in ipairs(surprised) do
    fight.set_acted(encounter, character, true)
  end
  return encounter
end

--- Brings a character into the fight at a count, or moves a member there.
---@param encounter Encounter
---@param character Character
---@param count number
function fight.seat(encounter, character, count)
  if encounter:count(character) == count then
    character.data.is_newcomer = nil
    return
  end
  local is_new = character.encounter == nil
  roster.bring_on(character)
  encounter:add(character, { count = count, before = initiative.first_beaten(encounter, character, count) })
  if encounter.round == SURPRISE_ROUND and character:has("surprised") then
    fight.set_acted(encounter, character, true)
  elseif character.data.is_newcomer and encounter.acting then
    -- A count that replaces the one rolled on arrival decides afresh whether it acts in this round.
    local is_passed = fight.position(encounter, character) < fight.position(encounter, encounter.acting)
    fight.set_acted(encounter, character, is_passed)
  end
  character.data.is_newcomer = nil
  if is_new then
    game.emit("tracker:entered", encounter, character)
  end
end

--- Gives everyone a new count. Call it between two rounds.
---@param encounter Encounter
function fight.reroll(encounter)
  local living, seats = {}, {}
  for _, member in ipairs(encounter:order()) do
    living[#living + 1] = member.alive and member or nil
  end
  local counts = initiative.roll(nil, living)
  for position, member in ipairs(living) do
    seats[position] = { character = member, count = counts[member.id] }
  end
  for _, seat in ipairs(initiative.rank(seats)) do
    encounter:add(seat.character, { count = seat.count, acted = false })
  end
end

---@param encounter Encounter
---@param member Character
function fight.dismiss(encounter, member)
  encounter:remove(member)
  if member.exists then
    game.emit("tracker:left", encounter, member)
  end
end

--- Ends the fight for good: the next one has its own counts and its own surprise.
---@param encounter Encounter
function fight.close(encounter)
  encounter:finish()
  local everyone = roster.all()
  fight.end_surprise(everyone)
  for _, character in ipairs(everyone) do
    initiative.plan(character, nil)
  end
end

return fight
