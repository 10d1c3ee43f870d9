-- The turn that a group shares. Each member's is started and paused, until the last who can act has it for all.
local delays = require("tracker.lib.delays")
local fight = require("tracker.lib.fight")
local groups = require("tracker.lib.groups")
local waiting = require("tracker.lib.waiting")

local sharing = {}

--- The same for all who can share one turn, and nil for one who is in no group.
---@param encounter Encounter
---@param member Character
---@return string?
function sharing.key(encounter, member)
  local group = groups.of(member)
  return group and string.format("%d %s %s", encounter.round, encounter:count(member), group)
end

--- Whether somebody who can act is still to come in this member's group, with no outsider between.
---@param encounter Encounter
---@param member Character
---@return boolean
function sharing.goes_on(encounter, member)
  local key = sharing.key(encounter, member)
  local follower = key and delays.upcoming(encounter)
  local members = follower and encounter:order() or {}
  for position = table.find(members, follower) or 1, #members do
    local other = members[position]
    if other.alive then
      local wait = waiting.of(other) or {}
      local has_had_turn = encounter:has_acted(other) and not wait.is_placed or wait.kind == "spent"
      if has_had_turn or fight.is_caught_out(other) or sharing.key(encounter, other) ~= key then
        return false
      elseif not other:blocked_by("action") then
        return true
      end
    end
  end
  return false
end

--- All who have the present turn, in their order.
---@param encounter Encounter
---@return Character[]
function sharing.members(encounter)
  local members = groups.held(encounter)
  members[#members + 1] = encounter.acting
  return members
end

--- Those of them who can act, and have not put their action off.
---@param encounter Encounter
---@return Character[]
function sharing.able(encounter)
  local able = {}
  for _, member in ipairs(sharing.members(encounter)) do
    if groups.is_able(member) then
      table.insert(able, member)
    end
  end
  return able
end

--- Gives the turn to the last of those who are held, and leaves the present one paused.
---@param encounter Encounter
---@return Character? heir
function sharing.hand_back(encounter)
  local heir = table.remove(groups.held(encounter))
  if heir then
    groups.unhold(encounter, heir)
    return delays.recall(encounter, heir, true) and heir or nil
  end
  return nil
end

return sharing
