-- What /apply and /effect gain: a save against the effect, a save that ends it, and concentration.
local concentration = require("srd5.lib.concentration")
local permissions = require("tracker.lib.permissions")
local report = require("tracker.lib.report")
local saves = require("srd5.lib.saves")
local ties = require("srd5.lib.ties")

local casting = {}

---@param keyword string
---@param type "text"|"name"
---@param description string
---@return Argument
local function option(keyword, type, description)
  return { name = keyword, keyword = keyword, type = type, optional = true, description = description }
end

casting.ARGS = {
  option("save", "text", "Such as wis 14: those who pass are spared. With wis 14 repeat, it also ends it"),
  option("ends", "text", "Such as con 12: a save at the end of each of the target's turns ends it"),
  option("casting", "name", "A spell that the causer now starts to concentrate on, and that sustains it"),
  option("under", "name", "A spell that somebody concentrates on already, and that sustains it"),
}

--- The concentration on a spell of this name: the causer's, or else the only one that the caller controls.
---@param ctx Context
---@param name string
---@param causer Character?
---@return EffectInstance
local function running(ctx, name, causer)
  local found = {}
  for _, character in ipairs(ctx.is_gm and ctx.place:characters() or ctx.player:characters()) do
    local spell = concentration.of(character)
    if spell and game.fold(spell.spell) == game.fold(name) then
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

--- Rolls the first save, and returns those who are not spared.
---@param ctx Context
---@param args Values
---@param save SavingThrow
---@return Bearer[]
local function failing(ctx, args, save)
  local purpose = game.text("against {effect}", { effect = args.effect or args.name })
  local affected, lines = {}, {}
  for _, target in ipairs(args.targets) do
    local passed, line = false, nil
    -- The rest do not roll, and the command says what becomes of them.
    if
      target.kind == "character"
      and target.alive
      and not (args.effect and target:is_immune(args.effect))
    then
      passed, line = saves.roll(target, save, { purpose = purpose })
      table.insert(lines, line)
    end
    if not passed then
      table.insert(affected, target)
    end
  end
  report.send(lines, ctx)
  return affected
end

---@param ctx Context
---@param args Values
function casting.before(ctx, args)
  local first, repeats = nil, false
  if args.save then
    first, repeats = saves.read(ctx, args.save)
  end
  args.ending_save = args.ends and saves.read(ctx, args.ends) or repeats and first or nil
  args.spell = sustaining_spell(ctx, args)
  if args.spell then
    args.source = args.spell.bearer
  end
  if first then
    args.targets = failing(ctx, args, first)
  end
end

---@param ctx Context
---@param args Values
function casting.after(ctx, args)
  local spell, save, lines = args.spell, args.ending_save, {}
  for _, effect in ipairs(args.landed) do
    if effect.exists and spell and not spell.exists then
      -- The caster was among the targets, and is incapacitated by it.
      table.insert(lines, report.ended(effect))
      effect:remove()
    elseif effect.exists then
      ties.set(effect, { save = save, spell = spell and spell.id })
      if save and effect.bearer.kind == "character" then
        local values = { name = effect.bearer, save = saves.stat(save.ability).name, dc = save.dc }
        local template = "{name} gets a DC {dc} {save} to end it at the end of each turn."
        table.insert(lines, game.text(template, values))
      end
    end
  end
  report.send(lines, ctx)
  if args.casting and spell.exists then
    spell.lapses = true
    concentration.check_needed(spell)
  end
end

return casting
