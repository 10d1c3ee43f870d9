-- A delayed turn is paused: it has had the hooks of its start, and is owed those of its end.
local fight = require("tracker.lib.fight")
local waiting = require("tracker.lib.waiting")

local delays = {}

--- Whom the order comes to next: one who has yet to act or has delayed to this place, or else the first.
---@param encounter Encounter
---@return Character?
function delays.upcoming(encounter)
  local first
  for _, member in ipairs(encounter:order()) do
    if member.alive then
      local wait = waiting.of(member) or {}
      if wait.is_placed or not (encounter:has_acted(member) or wait.kind == "spent") then
        return member
      end
      first = first or member
    end
  end
  return first
end

--- Moves a delayer to a count. Its turn goes on there, unless the round has passed that count.
---@param encounter Encounter
---@param member Character
---@param count number
function delays.place(encounter, member, count)
  local is_to_come = encounter.acting == nil or count <= encounter:count(encounter.acting)
  fight.seat(encounter, member, count)
  waiting.set(member, { kind = "delay", is_placed = is_to_come })
end

--- A resumed turn sits directly behind the last one, on that one's count. This gives it its own.
--- It never moves down, where the round would reach it again and end what it has just caused:
--- the dead whom it has jumped move up instead.
---@param encounter Encounter
---@param member Character
---@param count number
local function recount(encounter, member, count)
  local own = fight.position(encounter, member)
  encounter:add(member, { before = member, count = count })
  local members = encounter:order()
  for position = own + 1, #members do
    local other = members[position]
    if encounter:count(other) > count then
      encounter:add(other, { before = member, count = encounter:count(other) })
    end
  end
  if own > 1 and encounter:count(members[own - 1]) < count then
    encounter:add(member, { count = count })
  end
end

--- Gives a delayer the rest of its turn, at the count that it was placed on.
---@param encounter Encounter
---@param member Character
---@param pause? boolean Whether the present turn is being delayed too.
---@return boolean resumed
function delays.resume(encounter, member, pause)
  local count = encounter:count(member) --[[@as number]]
  waiting.set(member, nil)
  encounter:next({ to = member, pause = pause })
  if not member.exists or not member.acting then
    return false
  end
  recount(encounter, member, count)
  return true
end

--- Makes the turn that a delayer never took the present one, so that it ends before its next starts.
---@param encounter Encounter
---@param member Character
---@param pause? boolean As for `resume`.
---@return boolean recalled
function delays.recall(encounter, member, pause)
  local seat = { count = encounter:count(member), acted = encounter:has_acted(member) }
  local follower = encounter:order()[fight.position(encounter, member) + 1]
  fight.set_acted(encounter, member, true)
  encounter:next({ to = member, pause = pause })
  if not member.exists or not member.acting then
    return false
  end
  seat.before = follower and follower.exists and encounter:count(follower) == seat.count and follower or nil
  encounter:add(member, seat)
  return true
end

return delays
