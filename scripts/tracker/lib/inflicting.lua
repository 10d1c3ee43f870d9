-- What a ruleset adds to /apply and /effect: spell resistance, a save against the effect, and one that ends it.
local afflictions = require("tracker.lib.afflictions")
local defences = require("tracker.lib.defences")
local marks = require("tracker.lib.marks")
local permissions = require("tracker.lib.permissions")
local report = require("tracker.lib.report")
local ruleset = require("tracker.lib.ruleset")
local threats = require("tracker.lib.threats")

local inflicting = {}

---@type Argument[]
inflicting.ARGS = {
  {
    name = "save",
    type = "text",
    keyword = "save",
    optional = true,
    description = "A save and a DC: those who pass are spared. With repeat after it, it also ends the effect",
  },
  {
    name = "ends",
    type = "text",
    keyword = "ends",
    optional = true,
    description = "A save and a DC, which ends it at the end of one of the target's turns",
  },
  threats.SPELL,
  { name = "nosr", type = "flag", description = "It meets no spell resistance" },
}

---@param ctx Context
---@param args Values
---@return Threat
local function threat_of(ctx, args)
  local definition, source = args.effect, permissions.source(ctx, args.source)
  local purpose = game.text("against {effect}", { effect = definition or args.name })
  local is_spell = args.spell_level ~= nil or args.is_spell or definition and definition.tags.spell
  local usual_level = is_spell and source and ruleset.current().spell_level
  local level = args.spell_level or usual_level and usual_level(source) or nil
  return {
    effect = definition,
    purpose = purpose,
    source = source,
    is_spell = is_spell,
    level = level,
    skips_resistance = args.nosr,
  }
end

--- Those whom it gets through to.
---@param ctx Context
---@param args Values
---@param save CalledSave?
---@return Bearer[]
local function affected(ctx, args, save)
  local found, lines, definition = {}, {}, args.effect
  for _, target in ipairs(args.targets) do
    -- The rest do not roll, and the command says what becomes of them.
    local rolls = target.kind == "character"
      and target.alive
      and not (definition and (target:is_immune(definition) or defences.repels(target, definition)))
    if not rolls or threats.face(target, save, args.threat, lines) == "failed" then
      table.insert(found, target)
    end
  end
  -- A failed save would tell the table that something has landed.
  local is_secret = args.secret or definition and definition.secret
  report.send(is_secret and report.withheld(lines) or lines, ctx)
  return found
end

--- A command's `before`. Set `args.is_spell` first to make it one.
---@param ctx Context
---@param args Values
function inflicting.before(ctx, args)
  local tags = args.effect and args.effect.tags or {}
  local first = args.save and threats.read_save(ctx, args.save)
  if first and first.half then
    game.refuse("An effect cannot be halved. half is for /damage.")
  end
  local repeats = first and (first.repeats or tags.save_ends)
  args.ending_save = args.ends and threats.read_save(ctx, args.ends) or repeats and first or nil
  if tags.affliction then
    local own = afflictions.prepare(ctx, args.effect, args.fields, args.ending_save or first)
    first, args.ending_save = first or not args.ends and own or nil, nil
  end
  args.threat = threat_of(ctx, args)
  -- A spell that is welcome meets no resistance.
  if first or tags.hostile then
    args.targets = affected(ctx, args, first)
  end
end

--- A command's `after`.
---@param ctx Context
---@param args Values
function inflicting.after(ctx, args)
  local save, lines = args.ending_save, {}
  for _, effect in ipairs(args.landed) do
    if effect.exists then
      marks.set(effect, { save = save and { stat = save.stat, dc = save.dc }, level = args.threat.level })
      if save and effect.bearer.kind == "character" then
        local values = { name = effect.bearer, save = threats.describe(save) }
        local line = game.text("{name} gets a {save} to end it at the end of each turn.", values)
        table.insert(lines, effect.secret and game.secret(line) or line)
      end
    end
  end
  report.send(lines, ctx)
end

return inflicting
