-- What a caster brings to a spell: a slot, a level and a DC.
local counters = require("tracker.lib.counters")
local roster = require("tracker.lib.roster")
local ruleset = require("tracker.lib.ruleset")
local terms = require("tracker.lib.terms")
local words = require("tracker.lib.words")

local casters = {}

local HIGHEST_SLOT = 9

--- A ruleset's part in /cast.
---@class CastingRules
---@field figures fun(cast: Cast, level: integer?): CasterFigures `level` is what the command gives.
---@field attack fun(cast: Cast, target: Character): boolean, boolean? Whether it hits, and critically.
---@field listed? fun(caster: Character, name: string, needs_slot: boolean): ListedSpell? How its stat block has the spell.
---@field falters? fun(cast: Cast): boolean Whether the spell is lost in the casting.
---@field concentrate? fun(cast: Cast, duration: string?): EffectInstance Starts what sustains the spell.
---@field sustaining? fun(caster: Character, spell: Definition): EffectInstance? What does so already.
---@field settle? fun(cast: Cast) Once everything has landed.

---@class ListedSpell
---@field grade? integer
---@field dc? integer
---@field lag integer How far the caster level of its list is below the caster's best.
---@field is_innate boolean It takes no slot.

---@class CasterFigures
---@field level integer What the spell scales by.
---@field strength integer Against spell resistance and dispelling.
---@field dc integer
---@field mod integer That of the casting ability.

--- One casting of a spell.
---@class Cast
---@field ctx Context
---@field caster Character
---@field spell Definition
---@field casting Casting
---@field rules CastingRules
---@field args Values The command's.
---@field grade integer The spell's level for this caster.
---@field slot integer The level that it is cast from.
---@field counter? string The slot, or the spell's own uses, that pay for it.
---@field listed? ListedSpell
---@field figures CasterFigures
---@field known Values What lib/scaling.lua goes by.
---@field lines Lines
---@field roll fun(dice: string): integer Rolls, and tells the table.
---@field parent? EffectInstance The concentration that sustains it.

---@param caster Character
---@param level integer
---@return Counter?
local function slots_of(caster, level)
  return (counters.kept:get(caster, counters.slot(level)))
end

--- Without the brackets that tell it from a condition of the same name.
---@param spell Definition
---@return string
local function plain_name(spell)
  return (spell.name:gsub(" %b()$", ""))
end

--- By default the spell's own uses, or else the lowest slot that is high enough. A sheet without slots pays none.
---@param cast Cast
local function choose_slot(cast)
  local args, values, has_any =
    cast.args, { name = cast.caster, spell = cast.spell, grade = cast.grade }, false
  if args.slot and args.slot < cast.grade then
    game.refuse("{spell} is a spell of level {grade}, and needs at least such a slot.", values)
  elseif args.slot and cast.grade == 0 then
    game.refuse("{spell} is a cantrip, and takes no slot.", values)
  elseif args.free or args.again or args.spending then
    return
  end
  local wants_slot = args.slot or cast.listed and not cast.listed.is_innate
  local own = not wants_slot and counters.kept:get(cast.caster, plain_name(cast.spell))
  if own or cast.grade == 0 or cast.listed and cast.listed.is_innate then
    cast.counter = own and own.name or nil
    return
  end
  for level = 1, HIGHEST_SLOT do
    local counter = slots_of(cast.caster, level)
    has_any = has_any or counter ~= nil
    if counter and (level == args.slot or args.slot == nil and level >= cast.grade) then
      cast.slot, cast.counter = level, counter.name
      return
    end
  end
  if has_any then
    values.grade = cast.slot
    local template = "{name} has no slots of level {grade}. Add free for a scroll, a wand or a ritual."
    game.refuse(template, values, { private = cast.caster.player == nil })
  end
end

---@param spell Definition
---@param typed string?
---@return string?
local function form_of(spell, typed)
  local forms = spell.fields.casting.forms
  local form = typed and words.find(forms, typed)
  if #forms > 0 and not form then
    local names = terms.each(words.names(forms))
    game.refuse("Say how {spell} is cast, with as and one of: {names}.", { spell = spell, names = names })
  elseif typed and not form then
    game.refuse("{spell} has only one form. Leave out as.", { spell = spell })
  end
  return form and form.name
end

---@param casting Casting
---@param class string?
---@return integer
local function grade_for(casting, class)
  for own, grade in pairs(casting.grades) do
    if class and game.means(class, own) then
      return grade
    end
  end
  return casting.grade
end

--- Works a casting out, or refuses it. Nothing is paid or rolled yet.
---@param ctx Context
---@param caster Character
---@param spell Definition
---@param args Values
---@return Cast
function casters.prepare(ctx, caster, spell, args)
  local casting, class = spell.fields.casting, roster.profile(caster).class
  local rules = ruleset.current().casting or game.refuse("This table's rules have no casting.")
  local listed = rules.listed and rules.listed(caster, plain_name(spell), args.slot ~= nil)
  local grade = listed and listed.grade or grade_for(casting, class)
  local cast = {
    ctx = ctx,
    caster = caster,
    spell = spell,
    casting = casting,
    rules = rules,
    listed = listed,
    args = args,
    grade = grade,
    slot = args.slot or grade,
    lines = {},
  }
  function cast.roll(dice)
    local total, roll = game.roll(dice)
    local line = game.text("🎲 {shown} = **{total}**", { shown = roll.shown, total = total })
    table.insert(cast.lines, (caster.player == nil or args.secret) and game.secret(line) or line)
    return total
  end
  choose_slot(cast)
  if args.again then
    cast.parent = cast.rules.sustaining and cast.rules.sustaining(caster, spell)
    if cast.parent == nil then
      game.refuse("{caster} does not concentrate on {spell}. To cast it without a slot, add free.", cast)
    end
    cast.slot = caster.data.sustained_slot or cast.slot
  end
  cast.figures = cast.rules.figures(cast, args.level)
  cast.figures.dc = args.dc or cast.figures.dc
  cast.known = { level = cast.figures.level, mod = cast.figures.mod, form = form_of(spell, args.form) }
  return cast
end

return casters
