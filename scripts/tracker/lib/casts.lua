-- Plays a spell out: the slot, and then for each target the attack, spell resistance, the save and what lands.
local counters = require("tracker.lib.counters")
local damage = require("tracker.lib.damage")
local defences = require("tracker.lib.defences")
local effects = require("core.lib.effects")
local marks = require("tracker.lib.marks")
local report = require("tracker.lib.report")
local scaling = require("tracker.lib.scaling")
local sides = require("tracker.lib.sides")
local spell_targets = require("tracker.lib.spell_targets")
local spellbook = require("tracker.lib.spellbook")
local threats = require("tracker.lib.threats")
local wounds = require("tracker.lib.wounds")

local casts = {}

local OUTCOMES = {
  ignored = "{target} already has {effect}.",
  immune = "{target} is immune to {effect}.",
  opposed = "{effect} meets its opposite on {target}, and the two cancel out.",
  dead = "{target} is dead.",
}

--- What is rolled once, for all the targets.
---@class Outpouring
---@field duration? string
---@field fields Values
---@field save? SpellSave
---@field dice? DamageRoll

---@param cast Cast
---@param target any
---@param template string
---@param values? Values
local function tell(cast, target, template, values)
  values = values or {}
  values.target, values.effect = target, values.effect or game.term(cast.spell.label)
  table.insert(cast.lines, report.plain(target, template, values))
end

---@param cast Cast
local function announce(cast)
  local figures, has_dc = cast.figures, cast.casting.save or cast.spell.fields.dc
  local values = { caster = cast.caster, spell = cast.spell, level = figures.level, dc = figures.dc }
  local whole = has_dc and "✨ {caster} casts **{spell}** (level {level}, DC {dc})."
    or "✨ {caster} casts **{spell}** (level {level})."
  table.insert(cast.lines, report.line({ cast.caster }, whole, "✨ {caster} casts **{spell}**.", values))
  if cast.counter then
    table.insert(cast.lines, counters.spend(cast.caster, cast.counter, 1))
  end
end

---@param cast Cast
---@param lasts string?
---@param hp? integer The target's, for a spell whose time depends on them.
---@return string?
local function duration_of(cast, lasts, hp)
  local known = table.clone(cast.known)
  known.hp = hp or 0
  return lasts and scaling.length(scaling.fill(lasts, known), cast.roll)
end

---@param cast Cast
---@return boolean
local function goes_by_hp(cast)
  return cast.args.duration == nil and (cast.casting.lasts or ""):find("{hp:") ~= nil
end

---@param cast Cast
---@return Outpouring
local function pour(cast)
  local casting = cast.casting
  local poured = {
    duration = cast.args.duration or not goes_by_hp(cast) and duration_of(cast, casting.lasts) or nil,
    fields = spellbook.fields(casting, cast.known, cast.roll),
    save = casting.save and table.clone(casting.save),
  }
  poured.fields.dc = cast.spell.fields.dc and cast.figures.dc
  if poured.save then
    poured.save.dc = cast.figures.dc
  end
  return poured
end

--- The damage or the healing, which is rolled when the first target needs it.
---@param cast Cast
---@param poured Outpouring
---@param is_critical boolean?
---@return DamageRoll
local function dice_of(cast, poured, is_critical)
  if poured.dice and not cast.casting.attack then
    return poured.dice
  end
  poured.dice = damage.none()
  for _ = 1, is_critical and 2 or 1 do
    damage.add(poured.dice, scaling.fill(cast.casting.damage or cast.casting.heal or "", cast.known))
  end
  local line = game.text("🎲 {shown} = **{total}**", damage.values(poured.dice))
  table.insert(cast.lines, report.line({ cast.caster }, "{line}", nil, { line = line }))
  return poured.dice
end

---@param cast Cast
---@param target any
---@param definition Definition
---@param options ApplyOptions
---@return EffectInstance?
local function land(cast, target, definition, options)
  -- The caster was among the targets, and can no longer keep it up.
  if cast.parent and not cast.parent.exists then
    return nil
  end
  options.source, options.parent, options.secret = cast.caster, cast.parent, cast.args.secret
  local effect, outcome, reason = target:apply(definition, options)
  if effect and effect.exists then
    local values = { effect = effects.label(effect), time = effects.time_left(effect) }
    tell(cast, target, "{target} gains {effect} ({time}).", values)
    marks.set(effect, { level = cast.figures.strength })
    return effect
  elseif OUTCOMES[outcome] then
    tell(cast, target, OUTCOMES[outcome], { effect = game.term(definition.label) })
  elseif outcome == "unfit" or reason then
    -- A slip of the player's, which should not cost the slot.
    local values = { spell = cast.spell, target = target, reason = reason and game.term(reason) }
    local template = reason and "{spell} cannot be cast on {target}: {reason}." or "{spell} needs a creature."
    game.refuse(template, values)
  end
end

---@param cast Cast
---@param target any
---@param poured Outpouring
---@param share? number Of the effect's numbers, after a save for half.
local function afflict(cast, target, poured, share)
  local duration = goes_by_hp(cast) and duration_of(cast, cast.casting.lasts, target.hp) or poured.duration
  local fields, save = table.clone(poured.fields), poured.save
  for name, value in pairs(share and poured.fields or {}) do
    fields[name] = type(value) == "number" and math.floor(value * share) or value
  end
  local effect = duration
    and cast.casting.lasts
    and land(cast, target, cast.spell, { duration = duration, fields = fields })
  if effect and save and (save.repeats or save.only_ends) then
    marks.set(effect, { level = cast.figures.strength, save = { stat = save.stat, dc = save.dc } })
    local values = { save = threats.describe(save) }
    tell(cast, target, "{target} gets a {save} to end it at the end of each turn.", values)
  end
end

--- What is left of a spell for one who has saved.
---@param cast Cast
---@param target Character
---@param poured Outpouring
local function graze(cast, target, poured)
  if cast.casting.on_save then
    local id, lasts = scaling.timed(cast.casting.on_save)
    local duration = duration_of(cast, lasts) or poured.duration
    local lesser = cast.ctx:read("effect", id)
    land(
      cast,
      target,
      lesser,
      { duration = duration, fields = lesser.id == cast.spell.id and poured.fields or nil }
    )
  elseif poured.save and poured.save.half and not cast.casting.damage then
    afflict(cast, target, poured, 0.5)
  end
end

--- The willing neither resist nor save.
---@param cast Cast
---@param target Character
---@param save SpellSave?
---@return "shrugged"|"saved"|"failed"
local function face(cast, target, save)
  if not cast.spell.tags.hostile and sides.are_allied(cast.caster, target) then
    return "failed"
  end
  return threats.face(target, save and not save.only_ends and save or nil, {
    effect = cast.spell,
    purpose = game.text("against {effect}", { effect = cast.spell }),
    source = cast.caster,
    is_spell = true,
    is_damage = cast.casting.lasts == nil,
    level = cast.figures.strength,
  }, cast.lines)
end

---@param cast Cast
---@param target Character
---@param poured Outpouring
local function strike(cast, target, poured)
  local casting, save, hits, is_critical = cast.casting, poured.save, true, nil
  if casting.attack then
    hits, is_critical = cast.rules.attack(cast, target)
  end
  local outcome = hits and face(cast, target, save) or "shrugged"
  local share = save and save.partial and outcome == "saved" and 1 or threats.share(target, save, outcome)
  if casting.damage and share > 0 then
    local hit = { source = cast.caster, is_spell = true, critical = is_critical }
    wounds.deal(target, dice_of(cast, poured, is_critical), hit, cast.lines, share)
  elseif casting.heal and share > 0 then
    wounds.mend(target, dice_of(cast, poured), cast.lines)
  end
  if not (target.exists and target.alive) then
    return
  elseif outcome == "failed" then
    afflict(cast, target, poured)
  elseif outcome == "saved" then
    graze(cast, target, poured)
  end
end

--- Immunity to what a spell leaves behind is none to its damage.
---@param cast Cast
---@param target Character
---@return boolean
local function is_proof(cast, target)
  return target:is_immune(cast.spell) or not cast.casting.damage and defences.repels(target, cast.spell)
end

--- Starts the concentration, which lasts as long as the effect unless the sheet gives it a time of its own.
---@param cast Cast
---@param poured Outpouring
local function sustain(cast, poured)
  local written = scaling.fill(cast.casting.concentration or "no", cast.known)
  if cast.parent and written == "yes" then
    -- It ends with the concentration, which has run for a while.
    poured.duration = "forever"
  elseif not cast.parent and written ~= "no" and cast.rules.concentrate then
    cast.parent = cast.rules.concentrate(cast, written == "yes" and poured.duration or written)
    cast.caster.data.sustained_slot = cast.slot
  end
end

---@param cast Cast
---@param targets any[]
local function resolve(cast, targets)
  local poured = pour(cast)
  sustain(cast, poured)
  local beyond = spell_targets.beyond(cast, targets)
  for _, target in ipairs(targets) do
    -- A hook of an earlier target may have deleted this one, or the caster.
    if target.exists and cast.caster.exists then
      if target.kind ~= "character" then
        afflict(cast, target, poured)
      elseif not target.alive then
        tell(cast, target, OUTCOMES.dead)
      elseif is_proof(cast, target) then
        tell(cast, target, OUTCOMES.immune)
      elseif beyond[target] then
        tell(cast, target, "{target} is beyond the power of {effect}.")
      else
        strike(cast, target, poured)
      end
    end
  end
  if cast.rules.settle then
    cast.rules.settle(cast)
  end
end

--- A handler of `tracker:casting` gets the caster and the Cast, before anything lands.
---@param cast Cast
function casts.play(cast)
  local targets, mark = spell_targets.chosen(cast, cast.args.targets), game.mark()
  announce(cast)
  if not (cast.rules.falters and cast.rules.falters(cast)) then
    game.emit("tracker:casting", cast.caster, cast)
    resolve(cast, targets)
  end
  report.send(cast.args.secret and report.withheld(cast.lines) or cast.lines, cast.ctx, mark)
end

return casts
