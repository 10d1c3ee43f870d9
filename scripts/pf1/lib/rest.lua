-- What rest does to fatigue, wounds and ability damage.
local effects = require("core.lib.effects")
local report = require("tracker.lib.report")
local resting = require("tracker.lib.resting")
local scores = require("tracker.lib.scores")
local terms = require("tracker.lib.terms")

local rest = {}

local HOURS_TO_END_FATIGUE = 8

local HOURS_A_DAY = 24

rest.hours = resting.hours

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

--- How many nights' healing it is worth. A whole day of /rest is spent in bed, and counts twice.
---@param taken Rest
---@return integer
local function nights_in(taken)
  local days = math.floor(taken.hours / HOURS_A_DAY)
  local last_night = taken.hours % HOURS_A_DAY >= resting.LONG_HOURS and 1 or 0
  return days * (taken.is_on_clock and 1 or 2) + last_night
end

---@param character Character
---@param taken Rest
local function heal(character, taken)
  local nights, level, outcome = nights_in(taken), character:stat("hit_dice"), report.about(character)
  local bruises = not taken.is_on_clock and character:effects("nonlethal")[1]
  if bruises and level > 0 then
    rest.ease_nonlethal(bruises, level * taken.hours)
    outcome(taken.lines, "{target}'s bruises fade.", {})
  end
  for _, effect in ipairs(nights > 0 and character:effects("ability_damage") or {}) do
    local values = { kind = terms.name(effect) }
    values.amount = scores.restore(effect, nights)
    outcome(taken.lines, "{target} heals {amount} {kind}.", values)
  end
  local stable = character:effects("stable")[1]
  local is_mending = not character:has("dying")
    and not (stable and not stable.tended)
    and character:stat("nonliving") == 0
  local given = is_mending and character.hp < character:stat("max_hp") and character:heal(level * nights) or 0
  if given > 0 then
    outcome(taken.lines, "{target} regains {given} HP ({health}).", { given = given })
  end
end

---@param effect EffectInstance
---@param amount number
function rest.ease_nonlethal(effect, amount)
  if amount >= effect.amount then
    effect:remove()
  elseif amount > 0 then
    effect.amount = effect.amount - amount
  end
end

--- Handles `tracker:resting`.
---@param character Character
---@param taken Rest
function rest.on_resting(character, taken)
  local template = rest.take(character, taken.hours)
    or not taken.is_on_clock and character:has_tag("tired") and "{target} is still fatigued."
  if template then
    report.about(character)(taken.lines, template, {})
  end
  heal(character, taken)
end

return rest
