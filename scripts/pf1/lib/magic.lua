-- Caster level checks: against spell resistance, and to dispel.
local report = require("tracker.lib.report")

local magic = {}

local DISPEL_DC = 11

---@param caster Character?
---@return number
function magic.level(caster)
  local level = caster and caster:stat("caster_level") or 0
  return level == 0 and caster and caster:stat("hit_dice") or level
end

---@param target Character
---@param threat Threat
---@param lines Lines
---@return boolean
function magic.shrugs_off(target, threat, lines)
  local values = { name = target, sr = target:stat("sr"), level = threat.level or magic.level(threat.source) }
  if values.sr <= 0 then
    return false
  end
  values.face = game.roll("d20")
  values.total = values.face + values.level
  values.outcome = game.text(values.total < values.sr and "the spell fails" or "the spell gets through")
  table.insert(
    lines,
    report.line(
      { target, threat.source },
      "🎲 Caster level against {name}'s SR {sr}: {face}+{level} = **{total}**, {outcome}.",
      "🎲 Caster level against {name}'s spell resistance: {face} on the die, {outcome}.",
      values
    )
  )
  return values.total < values.sr
end

--- One check, which ends the spell of the highest caster level that it beats.
---@param attempt Dispelling
---@param lines Lines
---@return EffectInstance[]
function magic.dispel(attempt, lines)
  local values = { level = attempt.level or magic.level(attempt.caster), face = game.roll("d20") }
  values.total = values.face + values.level
  local whole = "🎲 Dispel check: {face}+{level} = **{total}**."
  table.insert(lines, report.line({ attempt.caster }, whole, "🎲 Dispel check: {face} on the die.", values))
  local best, best_level = nil, -1
  for _, spell in ipairs(attempt.spells) do
    local level = spell.level or magic.level(spell.effect.source)
    if values.total >= DISPEL_DC + level and level > best_level then
      best, best_level = spell.effect, level
    end
  end
  return { best }
end

return magic
