-- Concentration, and the effects that it sustains. They are its children, so the host ends them with it.
local effects = require("core.lib.effects")
local report = require("tracker.lib.report")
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

concentration.behind = ties.spell

--- Starts it, which ends the one before. Refuses the command if it does not take hold.
---@param caster Character
---@param name string
---@param duration string?
---@return EffectInstance
function concentration.begin(caster, name, duration)
  local options = { source = caster, duration = duration, fields = { spell = name } }
  local spell = caster:apply("concentration", options)
    or game.refuse("{name} cannot concentrate.", { name = caster })
  local values = { name = caster, spell = game.term(name), time = effects.time_left(spell) }
  -- Without a duration of its own it may still end with what it sustains.
  local template = duration and "🧠 {name} concentrates on **{spell}** ({time})."
    or "🧠 {name} concentrates on **{spell}**."
  caster:tell(template, values)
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
  if spell and spell.exists and spell.lapses and #spell:children() == 0 then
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
  local values = { spell = game.term(spell.spell), damage = damage }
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
  local values = { name = caster, spell = game.term(spell.spell), cause = game.text(cause) }
  caster:tell("🧠 {name} stops concentrating on **{spell}** ({cause}).", values)
end

return concentration
