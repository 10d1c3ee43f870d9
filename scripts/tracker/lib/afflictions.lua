-- Poisons and diseases: an onset, and then a save at each bout until it is cured or has run its course.
local assignments = require("core.lib.assignments")
local damage = require("tracker.lib.damage")
local damage_types = require("tracker.lib.damage_types")
local effects = require("core.lib.effects")
local fight = require("tracker.lib.fight")
local report = require("tracker.lib.report")
local scaling = require("tracker.lib.scaling")
local terms = require("tracker.lib.terms")
local threats = require("tracker.lib.threats")
local words = require("tracker.lib.words")
local wounds = require("tracker.lib.wounds")

local afflictions = {}

local MOST_BOUTS = 1000
-- translate: keywords
local IN_LENGTHS =
  { "for", "ticks", "rounds", "seconds", "minutes", "hours", "days", "weeks", "forever", "drain" }

--- Puts the dice and the lengths of time among a command's pairs into English, in place.
---@param given Values
function afflictions.in_english(given)
  for key, value in pairs(given) do
    if type(value) == "string" and key:find("damage$") then
      given[key] = damage_types.in_english(value)
    elseif type(value) == "string" and not pcall(game.duration, value) then
      given[key] = words.in_english(words.dice(value), IN_LENGTHS)
    end
  end
end

--- Refuses what is no duration. Its dice are only checked, and count as 1.
---@param ctx Context
---@param length string
---@return string
local function checked_length(ctx, length)
  local function check(dice)
    ctx:read("dice", dice)
    return 1
  end
  return ctx:read("duration", scaling.length(length, check) or length)
end

--- Checks what /apply was given, and puts the save among the fields. Returns that save.
---@param ctx Context
---@param definition Definition
---@param given Values The command's pairs.
---@param called CalledSave? The command's own, which replaces the definition's.
---@return CalledSave
function afflictions.prepare(ctx, definition, given, called)
  afflictions.in_english(given)
  if called then
    given.save, given.dc = called.stat, called.dc
  end
  local fields = setmetatable(assignments.fields(definition, given), { __index = definition.fields })
  if fields.dc <= 0 then
    game.refuse("Give {effect} a save and a DC, with: save SAVE DC", { effect = definition })
  elseif fields.damage == "" and fields.condition == "" then
    game.refuse("Say what {effect} does, as in damage=1d4 or condition=blinded.", { effect = definition })
  end
  ctx:read("duration", fields.frequency)
  for _, length in ipairs({ fields.frequency, fields.onset ~= "" and fields.onset or nil }) do
    if not game.duration(checked_length(ctx, length)).seconds then
      game.refuse("An onset and a frequency are lengths of time, such as 1round, 10m or 1d.")
    end
  end
  words.integer("times", fields.times, 0, MOST_BOUTS)
  words.integer("cure", fields.cure, 0, MOST_BOUTS)
  for _, key in ipairs({ "damage", "first_damage" }) do
    if fields[key] ~= "" then
      damage.check(ctx, fields[key])
    end
  end
  for _, key in ipairs({ "condition", "first_condition", "complication" }) do
    local name, length = scaling.timed(fields[key])
    if name ~= "" and name ~= "drain" then
      local id = ctx:read("effect", name).id
      checked_length(ctx, length or "forever")
      given[key] = length and string.format("%s for %s", id, length) or id
    end
  end
  local own = threats.read_save(ctx, string.format("%s %d", fields.save, fields.dc))
  given.save = own.stat
  return own
end

---@param effect EffectInstance
---@param length string
local function wait(effect, length)
  effect:set_timer(
    "bout",
    { unit = "seconds", amount = game.duration(scaling.length(length) or "1 round").seconds }
  )
end

--- In a fight, what comes each round comes on its bearer's turn, and not by the clock.
---@param effect EffectInstance
---@param target Character
---@return boolean
local function follows_turns(effect, target)
  return target.encounter ~= nil
    and not effect.incubating
    and game.duration(effect.frequency).seconds <= fight.ROUND_SECONDS
end

--- A condition lasts as long as the affliction, unless it has a time of its own.
---@param effect EffectInstance
---@param target Character
---@param condition string
---@param lines Lines
local function bring(effect, target, condition, lines)
  local id, length = scaling.timed(condition)
  if id == "" or length == nil and #effect:children() > 0 then
    return
  end
  local options = { source = effect.source, secret = effect.secret, parent = not length and effect or nil }
  options.duration = length and scaling.length(length)
  local brought = target:apply(id, options)
  lines[#lines + 1] = brought
      and brought.exists
      and game.text("{name} gains {effect}.", { name = target, effect = effects.label(brought) })
    or nil
end

---@param effect EffectInstance
---@param lines Lines
---@return boolean passed
local function save(effect, lines)
  local own = {}
  local passed = threats.save_again(effect, { stat = effect.save, dc = effect.dc }, own)
  table.move(effect.secret and report.withheld(own) or own, 1, #own, #lines + 1, lines)
  return passed
end

--- Rolls the second save that some diseases call for. It may turn a point of the damage into drain.
---@param effect EffectInstance
---@param target Character
---@param roll DamageRoll
---@param lines Lines
local function complicate(effect, target, roll, lines)
  local first = roll.parts[1]
  if effect.complication == "" or damage.total(roll) < effect.complication_from or save(effect, lines) then
    return
  elseif effect.complication ~= "drain" then
    -- With a time of its own, so that a cure leaves it.
    local id, length = scaling.timed(effect.complication)
    bring(effect, target, string.format("%s for %s", id, length or "forever"), lines)
  elseif first.score then
    first.amount = first.amount - 1
    table.insert(
      roll.parts,
      { amount = 1, score = first.score, types = { [first.score] = true, drain = true } }
    )
  end
end

---@param effect EffectInstance
---@param target Character
---@param lines Lines
local function strike(effect, target, lines)
  local is_first = not effect.has_struck and (effect.first_damage ~= "" or effect.first_condition ~= "")
  local dice = is_first and effect.first_damage or effect.damage
  effect.has_struck = true
  bring(effect, target, is_first and effect.first_condition or effect.condition, lines)
  if effect.exists and dice ~= "" then
    local roll = damage.roll(dice)
    complicate(effect, target, roll, lines)
    wounds.deal(target, roll, { kind = "affliction" }, lines)
  end
end

---@param effect EffectInstance
---@param target Character
local function bout(effect, target)
  local lines, mark = {}, game.mark()
  local values = { effect = effects.label(effect), name = target }
  local passed = save(effect, lines)
  effect.incubating, effect.bouts = false, effect.bouts + 1
  effect.passed = passed and effect.passed + 1 or 0
  local is_cured = effect.cure > 0 and effect.passed >= effect.cure
  local is_over = is_cured or effect.times > 0 and effect.bouts >= effect.times
  if not passed then
    strike(effect, target, lines)
  end
  if is_over and effect.exists then
    table.insert(
      lines,
      game.text(
        is_cured and "{name} is cured of {effect}." or "{effect} on {name} has run its course.",
        values
      )
    )
    effect:remove()
  end
  report.send(lines, nil, mark)
end

---@param effect EffectInstance
---@param target Character
function afflictions.begin(effect, target)
  effect.incubating, effect.dc = effect.onset ~= "", effect.later_dc > 0 and effect.later_dc or effect.dc
  wait(effect, effect.incubating and effect.onset or effect.frequency)
  if not effect.incubating then
    local lines, mark = {}, game.mark()
    strike(effect, target, lines)
    report.send(lines, nil, mark)
  end
end

---@param effect EffectInstance
---@param target Character
function afflictions.on_timer(effect, target)
  wait(effect, effect.frequency)
  if not follows_turns(effect, target) then
    bout(effect, target)
  end
end

---@param effect EffectInstance
---@param target Character
function afflictions.on_turn_start(effect, target)
  if follows_turns(effect, target) then
    bout(effect, target)
  end
end

--- For its line in /status.
---@param effect EffectInstance
---@return Text
function afflictions.describe(effect)
  local values = table.clone(effect.fields)
  values.save = threats.describe({ stat = effect.save, dc = effect.dc })
  values.frequency, values.left = game.duration(effect.frequency), effect.times - effect.bouts
  ---@type any[]
  local notes = { game.text("{save} every {frequency}", values) }
  notes[#notes + 1] = effect.damage ~= "" and terms.within(effect.damage) or nil
  notes[#notes + 1] = effect.incubating and game.text("yet to set in") or nil
  notes[#notes + 1] = effect.times > 0 and game.text("{left} to go", values) or nil
  notes[#notes + 1] = effect.cure > 0 and game.text("{passed} of {cure} saves to a cure", values) or nil
  return game.join(notes, ", ")
end

return afflictions
