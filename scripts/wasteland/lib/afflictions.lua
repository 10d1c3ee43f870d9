-- Harmful effects: catching them, and how much they hurt. An effect joins in with the tag `affliction`.
local effects = require("core.lib.effects")

local afflictions = {}

--- What a creature, a weapon, a place or a meal may leave behind.
---@class Risk
---@field effect string
---@field odds number

-- Bad luck stops piling one kind up here, so that a long fight can be survived.
local MOST_STACKS = 2

--- Nil if there is no such effect, so that deleting one file does not break all that name it.
---@param id string
---@return Definition?
function afflictions.definition(id)
  local exists, definition = pcall(game.definition, "effect", id)
  return exists and not definition.missing and definition or nil
end

---@param target Character
---@param risk Risk?
---@param source? Character
function afflictions.risk(target, risk, source)
  local definition = risk and afflictions.definition(risk.effect)
  if not risk or not definition or not target.alive or target:stacks(definition) >= MOST_STACKS then
    return
  elseif not game.chance(math.min(1, risk.odds * settings.affliction_rate)) then
    return
  end
  local effect, outcome = target:apply(definition, { source = source })
  if effect then
    local values = { name = target, effect = effects.label(effect) }
    target:tell("You now suffer from **{effect}**!", values)
    if source then
      source:tell("{name} now suffers from **{effect}**!", values)
    end
  elseif outcome == "immune" then
    target:tell("🛡️ You are immune to {effect}.", { effect = definition })
  end
end

--- The HP that one stack takes at each tick, as things stand.
---@param effect EffectInstance
---@return number
function afflictions.damage(effect)
  local fields = effect.fields
  if effect.dormant or type(fields.damage) ~= "number" then
    return 0
  end
  local extra = effect.bearer:has_tag("wound") and fields.extra_while_bleeding or 0
  return math.floor(fields.damage + extra)
end

--- Not those of auras, which come and go without a hook that could count again.
---@param bearer AnyBearer
---@return integer
function afflictions.count_kinds(bearer)
  local seen, count = {}, 0
  for _, effect in ipairs(bearer:effects("affliction")) do
    if not seen[effect.definition.id] and not effect.from_aura then
      seen[effect.definition.id] = true
      count = count + 1
    end
  end
  return count
end

return afflictions
