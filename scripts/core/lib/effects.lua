-- How effects are put into words.
local endings = require("core.lib.endings")
local lists = require("core.lib.lists")
local secrets = require("core.lib.secrets")

local effects = {}

--- A message that has the label of a secret effect goes to GMs alone.
---@param effect EffectInstance
---@return Text
function effects.label(effect)
  local icon = effect.definition.icon
  return game.text(icon and "{icon} {effect}" or "{effect}", { icon = icon, effect = effect })
end

--- The label of an effect that a command names. A GM's secrets stay with the GMs.
---@param ctx Context
---@param definition Definition
---@param meant? EffectInstance[] The instances that the reply is about.
---@return Text
function effects.named(ctx, definition, meant)
  local is_secret = definition.secret
  if meant and #meant > 0 then
    is_secret = #effects.known(meant) == 0
  end
  local label = game.text("{label}", definition)
  return is_secret and ctx.is_gm and game.secret(label) or label
end

--- Leaves out the secret ones, unless it is for a GM.
---@param list EffectInstance[]
---@param for_gm? boolean
---@return EffectInstance[]
function effects.known(list, for_gm)
  local known = {}
  for _, effect in ipairs(list) do
    if for_gm or not effect.secret then
      table.insert(known, effect)
    end
  end
  return known
end

--- Its time, and the events that would end it sooner.
---@param effect EffectInstance
---@return Text
function effects.time_left(effect)
  local left, awaited = effect.remaining, endings.awaited(effect)
  local events = #awaited > 0 and game.join(awaited, " or ") or nil
  if left.unit == "forever" then
    return game.text(events and "until {events}" or "until removed", { events = events })
  end
  local time = game.text(left.unit == "turn" and "{time}" or "{time} left", { time = left })
  return events and game.text("{time}, or until {events}", { time = time, events = events }) or time
end

--- What an effect that stacks by adding has come to, such as `damage 7`. The field's name is a term.
---@param effect EffectInstance
---@return Text?
function effects.sum(effect)
  local field = effect.definition.add_by
  return field
    and game.text("{field} {sum}", { field = game.term((field:gsub("_", " "))), sum = effect.fields[field] })
end

--- Why it does nothing for now, if it is suppressed or paused.
---@param effect EffectInstance
---@param for_gm? boolean
---@return Text?
function effects.suppression(effect, for_gm)
  local cause = effect.suppressed_by
  return cause
    and game.text(
      effect.paused and "not counted: paused by {cause}" or "not counted: suppressed by {cause}",
      { cause = cause.secret and not for_gm and game.term(secrets.UNKNOWN) or cause }
    )
end

--- Whose aura it comes through, if any.
---@param effect EffectInstance
---@param for_gm? boolean
---@return Text?
function effects.aura(effect, for_gm)
  if not effect.from_aura then
    return nil
  end
  local holder = effect.implied_by.bearer
  local is_named = for_gm or not secrets.is_hidden(holder)
  return game.text(is_named and "aura of {holder}" or "through an aura", { holder = holder })
end

---@param effect EffectInstance
---@return string
local function sameness(effect)
  local parts = { effect.definition.id, effect.name, tostring(effects.time_left(effect)) }
  parts[#parts + 1] = effect.source and not effect.source.hidden and "#" .. effect.source.id or nil
  parts[#parts + 1] = effect.secret and "secret" or nil
  parts[#parts + 1] = effect.suppressed_by and "suppressed" or nil
  for name, value in pairs(effect.fields) do
    table.insert(parts, name .. "=" .. (type(value) == "table" and "" or tostring(value)))
  end
  table.sort(parts)
  return table.concat(parts, "\n")
end

--- Instances that differ in nothing a player could see, as one each, in their order.
---@param list EffectInstance[]
---@return { effect: EffectInstance, count: integer }[]
function effects.distinct(list)
  local groups, by_sameness = {}, {}
  for _, effect in ipairs(list) do
    local key = sameness(effect)
    if by_sameness[key] == nil then
      by_sameness[key] = { effect = effect, count = 0 }
      table.insert(groups, by_sameness[key])
    end
    by_sameness[key].count = by_sameness[key].count + 1
  end
  return groups
end

--- The stored instances of a definition, without the implied.
---@param bearer AnyBearer
---@param definition? Definition
---@return EffectInstance[]
function effects.stored(bearer, definition)
  local found = {}
  for _, effect in ipairs(bearer:effects()) do
    local is_meant = definition == nil
      or effect.definition.id == definition.id
        and (not definition.improvised or effect.name == definition.name)
    if is_meant and not effect.implied then
      table.insert(found, effect)
    end
  end
  return found
end

--- Removes what `stored` finds, and returns whether there was any.
---@param bearer AnyBearer
---@param definition? Definition
---@return boolean
function effects.remove(bearer, definition)
  local stored = effects.stored(bearer, definition)
  for _, effect in ipairs(stored) do
    -- One effect's on_remove may take another with it.
    if effect.exists then
      effect:remove()
    end
  end
  return #stored > 0
end

--- For a command that finds none of an effect stored: a reply, if the bearer has it all the same.
---@param ctx Context
---@param bearer AnyBearer
---@param definition Definition
---@return string? template With `target` left to fill.
---@return Values?
function effects.explain_derived(ctx, bearer, definition)
  local effect = not definition.improvised and effects.known(bearer:effects(definition), ctx.is_gm)[1]
  if not effect then
    return nil
  end
  local cause = effect.implied_by --[[@as EffectInstance]]
  local values =
    { effect = effects.label(effect), cause = cause, holder = cause.bearer, verb = ctx.command.key }
  if not effect.from_aura then
    return "{effect} on {target} is implied by another effect: "
      .. "{verb, select, prolong {prolong} remove {remove} other {{verb}}} that one.",
      values
  elseif secrets.is_hidden(cause.bearer) and not ctx.is_gm then
    return "{effect} on {target} comes through an aura, and lasts as long as that.", values
  end
  return "{effect} on {target} comes through an aura, and lasts as long as {cause} on {holder}.", values
end

---@param kind string
---@param ids string[]?
---@return Definition[]
function effects.definitions(kind, ids)
  local found = {}
  for _, id in ipairs(ids or {}) do
    table.insert(found, game.definition(kind, id))
  end
  return found
end

---@param effect EffectInstance
---@param for_gm boolean
---@return Text[]
local function notes_on(effect, for_gm)
  local notes =
    { effects.aura(effect, for_gm) or effect.implied and game.term("implied") or effects.time_left(effect) }
  local sum = effects.sum(effect)
  if sum then
    table.insert(notes, 1, sum)
  end
  notes[#notes + 1] = effect.secret and game.term("secret") or nil
  notes[#notes + 1] = effects.suppression(effect, for_gm) or effect.dormant and game.term("dormant") or nil
  local source = effect.source
  local is_named_already = effect.from_aura and source == effect.implied_by.bearer
  if source and not is_named_already and (for_gm or not source.hidden) then
    table.insert(notes, game.text("from {source}", { source = source }))
  end
  local cures = effects.definitions("item", effect.definition.cures)
  if #cures > 0 and not effect.implied then
    table.insert(notes, game.text("cure: {cures}", { cures = game.join(cures, " or ") }))
  end
  return notes
end

local MOST_LINES = 50

--- A line for each effect, with its time, its source and its cures.
--- A handler of `core:describing` gets the effect and these notes, and may add its own.
---@param bearer AnyBearer
---@param for_gm boolean Whether secret effects are listed, and hidden sources named.
---@return Text[]
function effects.lines(bearer, for_gm)
  local lines, groups = {}, effects.distinct(effects.known(bearer:effects(), for_gm))
  for position = 1, math.min(#groups, MOST_LINES) do
    local effect, count = groups[position].effect, groups[position].count
    local notes = notes_on(effect, for_gm)
    if count > 1 then
      table.insert(notes, 1, game.text("×{count}", { count = count }))
    end
    game.emit("core:describing", effect, notes)
    table.insert(lines, game.text("{effect} ({notes})", { effect = effects.label(effect), notes = notes }))
  end
  return lists.with_rest(lines, #groups)
end

--- The name of an improvised effect is what a GM typed, and stays as it is.
---@param line DigestLine
---@return Text|Definition|string
local function name_in(line)
  local name = line.secret or line.name
  local own = name == line.definition.name and line.definition or name
  return line.secret and game.secret(game.text("{own}", { own = own }), game.term(line.name)) or own
end

--- What a tick did, a line for each kind of effect.
---@param lines DigestLine[]
---@return Text[]
function effects.digest(lines)
  local texts = {}
  for _, line in ipairs(lines) do
    local icon = not line.secret and line.definition.icon
    table.insert(
      texts,
      game.text(line.stacks > 1 and "{icon}{name}: {hp} HP (×{stacks})" or "{icon}{name}: {hp} HP", {
        icon = icon and icon .. " " or "",
        name = name_in(line),
        hp = string.format("%+d", line.hp),
        stacks = line.stacks,
      })
    )
  end
  return texts
end

--- The living character to tell that an effect has ended, unless it was by somebody's deed:
--- that one's command says so. Nobody is told for a place or the world, which may hold a crowd.
---@param target any
---@param reason Reason
---@param ending Ending
---@return Character?
function effects.whom_to_tell(target, reason, ending)
  local owner = target.kind == "item" and target.holder or target
  local is_news = reason == "expired" or ending.event ~= nil
  return is_news and owner.kind == "character" and owner.alive and owner or nil
end

--- The notice of that ending, and whether it was the last of its kind.
---@param effect EffectInstance
---@param owner Character
---@param ending Ending
---@return Text
---@return boolean
function effects.ended(effect, owner, ending)
  local target = effect.bearer
  local is_last = target:stacks(effect.definition) == 0
    or #effects.known(effects.stored(target, effect.definition), effect.secret) == 0
  local notice = game.text(
    is_last and "{effect} on {target} has ended." or "One {effect} on {target} has ended.",
    { effect = effects.label(effect), target = target }
  )
  local why = endings.why(ending, owner)
  return why and game.text("{notice} {why}", { notice = notice, why = why }) or notice, is_last
end

return effects
