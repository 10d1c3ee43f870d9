local counters = require("tracker.lib.counters")
local effects = require("core.lib.effects")
local marks = require("tracker.lib.marks")
local permissions = require("tracker.lib.permissions")
local report = require("tracker.lib.report")
local ruleset = require("tracker.lib.ruleset")
local threats = require("tracker.lib.threats")

---@class Dispelling
---@field caster? Character
---@field level? number As `spell` gave it.
---@field spells { effect: EffectInstance, level: number? }[] Newest first.

--- The spells on a bearer and on all that it holds.
---@param bearer Bearer
---@param only Definition?
---@param found table[]
---@return table[] found
local function spells_on(bearer, only, found)
  for _, effect in ipairs(effects.stored(bearer, only)) do
    local level, parent = marks.of(effect).level, effect.parent
    if level or effect.definition.tags.spell or parent and parent.fields.spell then
      table.insert(found, 1, { effect = effect, level = level })
    end
  end
  for _, item in ipairs(bearer:items()) do
    spells_on(item, only, found)
  end
  return found
end

--- Without a ruleset, dispelling always works.
---@param attempt Dispelling
---@return EffectInstance[]
local function end_all(attempt)
  local ended = {}
  for position, spell in ipairs(attempt.spells) do
    ended[position] = spell.effect
  end
  return ended
end

---@type Command
return {
  description = "Try to end the spells on somebody",
  subcommand_of = "table",
  world = "tables",
  tags = permissions.SPENDING,
  despite = "all",
  args = {
    { name = "targets", type = "bearers" },
    {
      name = "effect",
      type = "effect",
      keyword = "of",
      optional = true,
      improvised = true,
      description = "That spell alone",
    },
    { name = "source", type = "character", keyword = "by", optional = true },
    threats.SPELL,
    counters.SPENDING,
  },
  run = function(ctx, args)
    local caster, lines, mark = permissions.source(ctx, args.source), {}, game.mark()
    if caster and (args.source or not ctx.is_gm) then
      permissions.check_able(caster)
    end
    for _, target in ipairs(args.targets) do
      local attempt =
        { caster = caster, level = args.spell_level, spells = spells_on(target, args.effect, {}) }
      local ended = (ruleset.current().dispel or end_all)(attempt, lines)
      if #effects.known(ended) == 0 then
        table.insert(lines, game.text("Nothing is seen to end on {target}.", { target = target }))
      end
      for _, effect in ipairs(ended) do
        if effect.exists then
          table.insert(
            lines,
            game.text(
              "{effect} on {target} is dispelled.",
              { effect = effects.label(effect), target = effect.bearer }
            )
          )
          effect:remove()
        end
      end
    end
    report.send(lines, ctx, mark)
  end,
}
