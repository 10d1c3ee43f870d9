-- Who is delaying, and who holds a readied action.
local waiting = {}

---@class Wait
---@field kind "delay"|"ready"|"spent" Spent is a readied action that has taken the place of this round's turn.
---@field trigger? string
---@field is_placed? boolean For a delay: the turn goes on when the order reaches the member.

---@param member Character
---@return Wait?
function waiting.of(member)
  return member.data.wait
end

---@param member Character
---@param wait Wait?
function waiting.set(member, wait)
  member.data.wait = wait
end

---@param member Character
---@return boolean
function waiting.can_come_in(member)
  local wait = waiting.of(member)
  return wait ~= nil and wait.kind ~= "spent"
end

--- The living members who could come in now.
---@param encounter Encounter?
---@return Character[]
function waiting.members(encounter)
  local members = {}
  for _, member in ipairs(encounter and encounter:order() or {}) do
    if member.alive and waiting.can_come_in(member) then
      table.insert(members, member)
    end
  end
  return members
end

return waiting
