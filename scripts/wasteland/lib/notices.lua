-- What a player is told unasked, within what they chose with /notify.
local notices = {}

---@alias NoticeLevel "all"|"important"|"off"

local RANKS = { off = 0, important = 1, all = 2 }

---@param player Player
---@return NoticeLevel
function notices.level(player)
  return player.data.notify or "all"
end

---@param player Player
---@param level NoticeLevel
function notices.choose(player, level)
  player.data.notify = level
end

--- Whether a notice meant for this level gets through. A fight is always told in full.
---@param character Character
---@param level NoticeLevel
---@return boolean
function notices.wants(character, level)
  local player = character.player or character.keeper
  return character.encounter ~= nil or player == nil or RANKS[notices.level(player)] >= RANKS[level]
end

--- Damage is routine until it leaves a quarter of one's HP or less.
---@param character Character
---@return boolean
function notices.wants_damage(character)
  return notices.wants(character, character.hp * 4 <= character:stat("max_hp") and "important" or "all")
end

---@param effect EffectInstance
---@return number
local function ticks_left(effect)
  local left = effect.remaining
  if left.unit == "seconds" then
    return math.ceil(left.amount / game.cycle())
  end
  return left.unit == "ticks" and left.amount or math.huge
end

--- Call it during a tick. It speaks when the last stack has one cycle to go.
---@param bearer Bearer
---@param definition Definition
function notices.warn_if_ending(bearer, definition)
  if
    bearer.kind ~= "character"
    or bearer.encounter
    or not notices.wants(bearer --[[@as Character]], "all")
  then
    return
  end
  local longest = 0
  for _, effect in ipairs(bearer:effects(definition)) do
    longest = math.max(longest, ticks_left(effect))
  end
  if longest == 1 then
    local values = { effect = definition.label, name = bearer }
    bearer:tell("⏳ {effect} on {name} is about to end.", values, { importance = "routine" })
  end
end

--- What to blame for a hit.
---@param hit Hit?
---@return string
function notices.cause(hit)
  local culprit = hit and (hit.cause or hit.effect or hit.source)
  return culprit and tostring(game.text("{culprit}", { culprit = culprit })) or "injuries"
end

return notices
