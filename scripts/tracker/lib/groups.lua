-- Minions that share an initiative and a turn.
local roster = require("tracker.lib.roster")
local waiting = require("tracker.lib.waiting")

local groups = {}

--- The group's name, folded.
---@param character Character
---@return string?
function groups.of(character)
  local name = roster.profile(character).group
  return name and game.fold(name)
end

--- Whether it can act, and has not put its action off.
---@param member Character
---@return boolean
function groups.is_able(member)
  return member.alive and not member:blocked_by("action") and not waiting.can_come_in(member)
end

--- Those of its group who can act, and are in the fight if it is.
---@param character Character
---@return Character[]
function groups.able_with(character)
  local able, group = {}, groups.of(character)
  for _, member in ipairs(group and roster.called(group, "group") or {}) do
    if member.encounter == character.encounter and groups.is_able(member) then
      table.insert(able, member)
    end
  end
  return able
end

--- Those whose turns have started and are held open, to end with that of whoever is acting.
---@param encounter Encounter
---@return Character[]
function groups.held(encounter)
  local held = {}
  for _, member in ipairs(encounter.data.held or {}) do
    held[#held + 1] = member.alive and member.encounter == encounter and member or nil
  end
  return held
end

--- Who does what a GM does in this turn: in a shared one, the first who can act.
---@param acting Character?
---@return Character?
function groups.doer(acting)
  for _, member in
    ipairs(acting and groups.held(acting.encounter --[[@as Encounter]]) or {})
  do
    if groups.is_able(member) then
      return member
    end
  end
  return acting
end

---@param encounter Encounter
---@param member Character
function groups.hold(encounter, member)
  local held = groups.held(encounter)
  table.insert(held, member)
  encounter.data.held = held
end

---@param encounter Encounter
---@param member Character
function groups.unhold(encounter, member)
  local held = groups.held(encounter)
  local position = table.find(held, member)
  if position then
    table.remove(held, position)
    encounter.data.held = held
  end
end

--- Forgets those who are held, and returns them.
---@param encounter Encounter
---@return Character[]
function groups.release(encounter)
  local held = groups.held(encounter)
  if encounter.data.held then
    encounter.data.held = nil
  end
  return held
end

return groups
