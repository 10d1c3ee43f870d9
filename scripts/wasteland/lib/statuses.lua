-- Puts effects into words, with the stacks of one kind shown together.
local afflictions = require("wasteland.lib.afflictions")
local effects = require("core.lib.effects")
local endings = require("core.lib.endings")

local statuses = {}

-- Effects tick once a turn in a fight, and once a cycle outside one.
local WORDINGS = {
  turn = {
    left = "{high, plural, one {# turn} other {# turns}} left",
    range = "{low}-{high, plural, one {# turn} other {# turns}} left",
    damage = "{effect}: -{damage} HP/turn",
  },
  cycle = {
    left = "{high, plural, one {# cycle} other {# cycles}} left",
    range = "{low}-{high, plural, one {# cycle} other {# cycles}} left",
    damage = "{effect}: -{damage} HP/cycle",
  },
}

---@class Status
---@field first EffectInstance
---@field stacks EffectInstance[]
---@field damage number

--- Every kind of effect on a character, perks and secrets aside, oldest first.
---@param character Character
---@return Status[]
local function gather(character)
  local list, by_kind = {}, {}
  for _, effect in ipairs(effects.known(character:effects())) do
    local definition = effect.definition
    if not definition.missing and not definition.tags.perk then
      local kind = definition.id .. "/" .. effect.name
      if by_kind[kind] == nil then
        by_kind[kind] = { first = effect, stacks = {}, damage = 0 }
        table.insert(list, by_kind[kind])
      end
      table.insert(by_kind[kind].stacks, effect)
      by_kind[kind].damage = by_kind[kind].damage + afflictions.damage(effect)
    end
  end
  return list
end

--- Such as `3-5 turns left`. Stacks that run on the clock or wait for an event follow in their own words.
---@param stacks EffectInstance[]
---@param unit "turn"|"cycle"
---@return Text[]
local function times_left(stacks, unit)
  local low, high, others = math.huge, -1, {}
  for _, effect in ipairs(stacks) do
    local left = effect.remaining
    if left.unit == "ticks" and #endings.awaited(effect) == 0 then
      low, high = math.min(low, left.amount), math.max(high, left.amount)
    elseif left.unit ~= "forever" or #endings.awaited(effect) > 0 then
      table.insert(others, effect)
    end
  end
  local times = {}
  if high >= 0 then
    local template = low == high and WORDINGS[unit].left or WORDINGS[unit].range
    table.insert(times, game.text(template, { low = low, high = high }))
  end
  for _, group in ipairs(effects.distinct(others)) do
    table.insert(times, effects.time_left(group.effect))
  end
  return times
end

---@param status Status
---@param unit "turn"|"cycle"
---@return Text
local function headline(status, unit)
  local notes = times_left(status.stacks, unit)
  if #status.stacks > 1 then
    table.insert(notes, 1, game.text("×{count}", { count = #status.stacks }))
  end
  notes[#notes + 1] = effects.aura(status.first)
  notes[#notes + 1] = effects.suppression(status.first)
  local every = status.first.definition.every
  local harmful = every and "{effect}: -{damage} HP/{period}" or WORDINGS[unit].damage
  local line = game.text(status.damage > 0 and harmful or "{effect}", {
    effect = effects.label(status.first),
    damage = status.damage,
    period = every and game.duration(every),
  })
  return #notes > 0 and game.text("{line} ({notes})", { line = line, notes = notes }) or line
end

--- The line for menus, or nil when there is nothing to show.
---@param character Character
---@return Text?
function statuses.summary(character)
  local parts = {}
  for _, status in ipairs(gather(character)) do
    local values =
      { icon = status.first.definition.icon or game.term(status.first.name), damage = status.damage }
    local template = status.damage > 0 and "{icon} (-{damage})"
      or status.first.suppressed_by and "{icon} (not counted)"
      or "{icon}"
    table.insert(parts, game.text(template, values))
  end
  return #parts > 0 and game.text("Statuses: {parts}", { parts = parts }) or nil
end

--- The lines for the profile: each kind, and under it what it does and what cures it.
---@param character Character
---@return Text[]
function statuses.details(character)
  local lines, unit = {}, character.encounter and "turn" or "cycle"
  for _, status in ipairs(gather(character)) do
    local definition = status.first.definition
    table.insert(lines, headline(status, unit))
    if definition.description then
      table.insert(lines, game.text("    {description}", definition))
    end
    local cures = effects.definitions("item", definition.cures)
    if #cures > 0 and not status.first.from_aura then
      table.insert(lines, game.text("    Cure: {cures}", { cures = game.join(cures, " or ") }))
    end
  end
  return lines
end

return statuses
