-- Who is delaying, and who holds a readied action.
local waiting = {}

---@class Wait
---@field kind "delay"|"ready"
---@field trigger? string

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

--- Refuses for a member who is in no state to delay, ready or act.
---@param member Character
function waiting.check_able(member)
  local blocker = member:blocked_by("action")
  if blocker or not member.alive then
    game.refuse("{name} is {state} and cannot do that.", { name = member, state = blocker or "dead" })
  end
end

--- The living members who could come in now.
---@param encounter Encounter?
---@return Character[]
function waiting.members(encounter)
  local members = {}
  for _, member in ipairs(encounter and encounter:order() or {}) do
    if member.alive and waiting.of(member) then
      table.insert(members, member)
    end
  end
  return members
end

return waiting
