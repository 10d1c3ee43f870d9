-- What /apply, /effect and /summon gain: concentration, beside the tracker's saves.
local concentration = require("srd5.lib.concentration")
local inflicting = require("tracker.lib.inflicting")
local permissions = require("tracker.lib.permissions")
local report = require("tracker.lib.report")
local ties = require("srd5.lib.ties")

local casting = {}

---@param keyword string
---@param description string
---@return Argument
local function option(keyword, description)
  return { name = keyword, keyword = keyword, type = "name", optional = true, description = description }
end

casting.SUSTAINING = {
  option("casting", "A spell that the causer now starts to concentrate on, and that sustains it"),
  option("under", "A spell that somebody concentrates on already, and that sustains it"),
}

casting.ARGS =
  table.move(casting.SUSTAINING, 1, #casting.SUSTAINING, #inflicting.ARGS + 1, table.clone(inflicting.ARGS))

--- The concentration on a spell of this name: the causer's, or else the only one that the caller controls.
---@param ctx Context
---@param name string
---@param causer Character?
---@return EffectInstance
local function running(ctx, name, causer)
  local found = {}
  for _, character in ipairs(ctx.is_gm and ctx.place:characters() or ctx.player:characters()) do
    local spell = concentration.of(character)
    if spell and game.means(name, spell.spell) then
      if character == causer then
        return spell
      end
      table.insert(found, spell)
    end
  end
  if #found > 1 then
    game.refuse("Several concentrate on {spell}. Say whose it is with: by NAME", { spell = name })
  end
  local template = ctx.is_gm and "Nobody concentrates on {spell}. /concentrate starts it."
    or "You do not concentrate on {spell}. /concentrate starts it."
  return found[1] or game.refuse(template, { spell = name })
end

---@param ctx Context
---@param args Values
---@return EffectInstance?
local function sustaining_spell(ctx, args)
  if args.casting and args.under then
    game.refuse("Use casting for a new spell or under for a running one, and not both.")
  elseif args.under then
    return running(ctx, args.under, permissions.source(ctx, args.source))
  elseif args.casting then
    local caster = permissions.source(ctx, args.source) or game.refuse("Say who casts it with: by NAME")
    permissions.check_able(caster)
    return concentration.begin(caster, args.casting, args.duration)
  end
  return nil
end

--- Starts or finds the concentration that the command names.
---@param ctx Context
---@param args Values
function casting.start(ctx, args)
  args.spell = sustaining_spell(ctx, args)
  if args.spell then
    args.source, args.is_spell = args.spell.bearer, true
  end
end

--- Ties what has landed to that concentration.
---@param ctx Context
---@param args Values
function casting.sustain(ctx, args)
  local spell, lines = args.spell, {}
  for _, effect in ipairs(args.landed) do
    if effect.exists and spell and not spell.exists then
      -- The caster was among the targets, and is incapacitated by it.
      table.insert(lines, report.ended(effect))
      effect:remove()
    elseif effect.exists then
      ties.set_spell(effect, spell)
    end
  end
  report.send(lines, ctx)
  if args.casting and spell.exists then
    spell.lapses = true
    concentration.check_needed(spell)
  end
end

---@param ctx Context
---@param args Values
function casting.before(ctx, args)
  casting.start(ctx, args)
  inflicting.before(ctx, args)
end

---@param ctx Context
---@param args Values
function casting.after(ctx, args)
  casting.sustain(ctx, args)
  inflicting.after(ctx, args)
end

return casting
