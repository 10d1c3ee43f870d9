-- What rest does to fatigue and exhaustion.
local effects = require("core.lib.effects")

local rest = {}

local HOURS_TO_END_FATIGUE = 8

--- A duration in whole hours, of which those that count turns have none.
---@param duration string
---@return integer
function rest.hours(duration)
  local length = game.duration(duration)
  return length.unit == "seconds" and math.floor(length.amount / 3600) or 0
end

--- Tiredness with a duration, as from a spell, runs its course and is left alone.
---@param character Character
---@param hours integer
---@return string? template What changed, for `targets.each`.
function rest.take(character, hours)
  local causes, is_exhausted = {}, false
  for _, effect in ipairs(effects.stored(character)) do
    if effect.definition.tags.tired and effect.remaining.unit == "forever" then
      table.insert(causes, effect)
      is_exhausted = #causes > 1 or effect.definition.id == "pf1:exhausted"
    end
  end
  if #causes == 0 or hours < (is_exhausted and 1 or HOURS_TO_END_FATIGUE) then
    return nil
  end
  for _, effect in ipairs(causes) do
    effect:remove()
  end
  if hours >= HOURS_TO_END_FATIGUE then
    return "{target} is rested."
  end
  character:apply("fatigued")
  return "{target} is now only fatigued."
end

return rest
