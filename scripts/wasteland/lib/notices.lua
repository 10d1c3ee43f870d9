-- What a player is told unasked, within what they chose with /notify.
local causes = require("core.lib.causes")

local notices = { DANGER_HP = 25 }

---@alias NoticeLevel "all"|"important"|"off"

local RANKS = { off = 0, important = 1, all = 2 }

-- Each effect's label is made once, since a cycle may warn every player.
---@type table<string, Text>
local terms = {}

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

--- Whether something that goes on unseen has just brought a player into danger. A blow tells of itself.
---@param character Character
---@param change HpChange
---@return boolean
function notices.calls_for_warning(character, change)
  local hit = change.hit
  local has_crossed = change.from > notices.DANGER_HP and change.to <= notices.DANGER_HP and change.to > 0
  local is_unseen = hit ~= nil and (hit.effect ~= nil or hit.kind == "hunger") and not character.encounter
  return has_crossed and is_unseen and character.player ~= nil and notices.wants(character, "important")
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
    longest = math.max(longest, effect.secret and 0 or ticks_left(effect))
  end
  if longest == 1 then
    local label = definition.label
    terms[label] = terms[label] or game.term(label)
    local values = { effect = terms[label], name = bearer }
    bearer:tell("⏳ {effect} on {name} is about to end.", values, { importance = "routine" })
  end
end

-- Packs know it by this module's name.
notices.cause = causes.of

return notices
