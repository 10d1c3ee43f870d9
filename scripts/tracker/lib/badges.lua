-- The short marks beside a name.
local lists = require("core.lib.lists")
local roster = require("tracker.lib.roster")
local terms = require("tracker.lib.terms")
local waiting = require("tracker.lib.waiting")

local badges = {}

local MOST_ICONS, MOST_NAMES = 3, 6
-- translate: all
local WAITS = { delay = "delaying", ready = "readied", spent = "has acted" }

--- One of each name. What another effect implies goes without saying, unless it is tagged `escalation`.
--- The table reads these, so secret effects are left out.
---@param character Character
---@return EffectInstance[]
local function evident(character)
  local found, seen = {}, {}
  for _, effect in ipairs(character:effects()) do
    local is_own = not effect.implied or effect.from_aura or effect.definition.tags.escalation
    if is_own and not effect.dormant and not effect.secret and not seen[effect.name] then
      seen[effect.name] = true
      table.insert(found, effect)
    end
  end
  return found
end

--- The first few icons of its effects, with a space before each.
---@param character Character
---@return Text
function badges.icons(character)
  local icons, seen = {}, {}
  for _, effect in ipairs(evident(character)) do
    local icon = effect.definition.icon
    if icon and not seen[icon] and #icons < MOST_ICONS then
      seen[icon] = true
      table.insert(icons, game.text(" {icon}", { icon = icon }))
    end
  end
  return game.join(icons, "")
end

--- Their names after a dash, conditions first, or nothing.
---@param character Character
---@return Text
function badges.names(character)
  local names, conditions = {}, 0
  for _, effect in ipairs(evident(character)) do
    conditions = conditions + (effect.definition.tags.condition and 1 or 0)
    table.insert(names, effect.definition.tags.condition and conditions or #names + 1, terms.name(effect))
  end
  local shown = lists.with_rest(table.move(names, 1, MOST_NAMES, 1, {}), #names)
  return game.text(#names > 0 and " – {names}" or "", { names = shown })
end

--- What has brought an effect on: the one that implies it, or else the spell that sustains it.
---@param effect EffectInstance
---@return any?
function badges.cause(effect)
  local stored = effect.implied_by or effect
  local spell = stored.parent and not stored.parent.secret and stored.parent.fields.spell
  return type(spell) == "string" and game.term(spell) or effect.implied_by
end

--- Words for a member's standing in the fight.
---@param character Character
---@return any[]
function badges.states(character)
  local states, wait = {}, waiting.of(character)
  if wait then
    table.insert(states, game.text(WAITS[wait.kind]))
  end
  if character.hidden then
    table.insert(states, game.text("hidden"))
  end
  local encounter = roster.profile(character).encounter
  states[#states + 1] = encounter and game.text("prepared for {encounter}", { encounter = encounter })
  return states
end

return badges
