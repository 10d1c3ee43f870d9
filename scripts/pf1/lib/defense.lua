-- Which parts of AC count when. An effect tagged `denies_dex` takes Dex and dodge bonuses away.
local defense = {}

local WORN = { armor = true, shield = true, natural = true, enhancement = true }

local CMD_BONUSES = {
  circumstance = true,
  deflection = true,
  dodge = true,
  insight = true,
  luck = true,
  morale = true,
  profane = true,
  sacred = true,
}

--- Whether a part is lost with Dex. A Dex penalty is not.
---@param part Part
---@return boolean
function defense.needs_dex(part)
  return (part.add or 0) > 0 and (part.type == "dodge" or (part.type == "ability" and part.label == "Dex"))
end

---@param bearer Bearer
---@param part Part
---@return string?
function defense.excludes(bearer, part)
  local reason
  for _, cause in ipairs(defense.needs_dex(part) and bearer:effects("denies_dex") or {}) do
    if not cause.dormant and not cause.secret then
      -- lib/glossary.lua has each of these phrases whole.
      return "lost while " .. cause.definition.name:lower()
    end
    reason = reason or not cause.dormant and "lost to something unknown" or nil
  end
  return reason
end

---@param bearer Bearer
---@param part Part
---@return string?
function defense.excludes_from_touch(bearer, part)
  return WORN[part.type] and "no help against a touch" or defense.excludes(bearer, part)
end

--- Whether a part of AC carries over. CMD has its own Dex and size.
---@param part Part
---@return boolean
function defense.counts_for_cmd(part)
  if part.add == nil or part.type == "ability" or part.type == "size" then
    return false
  end
  return CMD_BONUSES[part.type] or (part.add < 0 and not WORN[part.type])
end

return defense
