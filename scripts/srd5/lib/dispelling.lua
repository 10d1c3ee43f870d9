local abilities = require("srd5.lib.abilities")
local report = require("tracker.lib.report")

local dispelling = {}

local USUAL_SLOT, DISPEL_DC = 3, 10

--- The pack knows no classes, so the best of the three stands for the spellcasting ability.
---@param caster Character?
---@return number
local function casting_bonus(caster)
  if caster == nil then
    return 0
  end
  local best = math.max(caster:stat("int"), caster:stat("wis"), caster:stat("cha"))
  return abilities.modifier(best) + caster:stat("checks")
end

--- Ends every spell up to the slot's level, and each higher one on a check.
---@param attempt Dispelling
---@param lines Lines
---@return EffectInstance[]
function dispelling.ended(attempt, lines)
  local ended = {}
  for _, spell in ipairs(attempt.spells) do
    local is_beaten = (spell.level or 0) <= (attempt.level or USUAL_SLOT)
    if not is_beaten then
      local values = {
        effect = spell.effect,
        bearer = spell.effect.bearer,
        dc = DISPEL_DC + spell.level,
        face = game.roll("d20"),
      }
      values.total = values.face + casting_bonus(attempt.caster)
      is_beaten = values.total >= values.dc
      local whole = "🎲 Dispelling {effect} on {bearer}, DC {dc}: {face} on the die, **{total}** in all."
      table.insert(
        lines,
        report.line(
          { attempt.caster },
          whole,
          "🎲 Dispelling {effect} on {bearer}: {face} on the die.",
          values
        )
      )
    end
    ended[#ended + 1] = is_beaten and spell.effect or nil
  end
  return ended
end

return dispelling
