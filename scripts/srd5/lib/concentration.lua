-- Concentration, and the effects that it sustains. Their source is the caster.
local effects = require("core.lib.effects")
local report = require("tracker.lib.report")
local roster = require("tracker.lib.roster")
local saves = require("srd5.lib.saves")
local ties = require("srd5.lib.ties")

local concentration = {}

local LOWEST_DC = 10
local CAUSES = { expired = "time is up", replaced = "another spell", death = "dead" }

---@param character Character?
---@return EffectInstance?
function concentration.of(character)
  return character and character:effects("concentration")[1]
end

--- The concentration that sustains an effect.
---@param effect EffectInstance
---@return EffectInstance?
function concentration.behind(effect)
  local id = ties.of(effect).spell
  local spell = id and concentration.of(effect.source)
  return spell and spell.id == id and spell or nil
end

---@param bearers Bearer[]
---@param spell EffectInstance
---@param found EffectInstance[]
local function gather(bearers, spell, found)
  for _, bearer in ipairs(bearers) do
    for _, effect in ipairs(ties.on(bearer)) do
      if ties.of(effect).spell == spell.id then
        table.insert(found, effect)
      end
    end
    gather(bearer:items(), spell, found)
  end
end

--- All that a spell sustains, on anyone and anything at the table.
---@param spell EffectInstance
---@return EffectInstance[]
local function sustained(spell)
  local found = {}
  gather(roster.all(), spell, found)
  gather(game.place():items(), spell, found)
  return found
end

--- Starts it, which ends the one before. Refuses the command if it does not take hold.
---@param caster Character
---@param name string
---@param duration string?
---@return EffectInstance
function concentration.begin(caster, name, duration)
  local options = { source = caster, duration = duration, fields = { spell = name } }
  local spell = caster:apply("concentration", options)
    or game.refuse("{name} cannot concentrate.", { name = caster })
  local values = { name = caster, spell = name, time = effects.time_left(spell) }
  caster:tell("🧠 {name} concentrates on **{spell}** ({time}).", values)
  return spell
end

---@param character Character
---@param cause string
function concentration.lose(character, cause)
  local spell = concentration.of(character)
  if spell then
    spell.cause = cause
    spell:remove()
  end
end

--- Ends a spell that was cast for its targets alone, once it holds none of them.
---@param spell EffectInstance?
function concentration.check_needed(spell)
  if spell and spell.exists and spell.lapses and #sustained(spell) == 0 then
    concentration.lose(spell.bearer --[[@as Character]], "no target is left")
  end
end

---@param character Character
---@param damage integer
function concentration.shake(character, damage)
  local spell = concentration.of(character)
  if spell == nil then
    return
  end
  local save = { ability = "con", dc = math.max(LOWEST_DC, math.floor(damage / 2)) }
  local values = { spell = spell.spell, damage = damage }
  local purpose = game.text("to keep {spell} after {damage} damage", values)
  local passed, line = saves.roll(character, save, { purpose = purpose, roll = "concentration" })
  report.send({ line })
  if not passed then
    concentration.lose(character, "failed save")
  end
end

---@param spell EffectInstance
---@param caster any
---@param reason Reason
function concentration.on_remove(spell, caster, reason)
  local cause = spell.cause ~= "" and spell.cause or CAUSES[reason] or "dropped"
  local values = { name = caster, spell = spell.spell, cause = cause }
  local lines = { game.text("🧠 {name} stops concentrating on **{spell}** ({cause}).", values) }
  for _, effect in ipairs(sustained(spell)) do
    if effect.exists then
      table.insert(lines, report.ended(effect))
      effect:remove()
    end
  end
  report.send(lines)
end

return concentration
