-- What ends an effect besides its duration, whichever pack it is from.
-- A spell is the effect's `parent`, and a save is one of the tracker's marks.
local marks = require("tracker.lib.marks")
local roster = require("tracker.lib.roster")

local ties = {}

---@class Tie
---@field save? SavingThrow Rolled at the end of each of the bearer's turns.
---@field spell? integer The id of the concentration that sustains it.

--- The concentration that sustains an effect.
---@param effect EffectInstance
---@return EffectInstance?
function ties.spell(effect)
  local parent = effect.parent
  return parent and parent.exists and parent.definition.id == "srd5:concentration" and parent or nil
end

---@param effect EffectInstance
---@return Tie
function ties.of(effect)
  local save, spell = marks.of(effect).save, ties.spell(effect)
  return { save = save and { ability = save.stat, dc = save.dc }, spell = spell and spell.id }
end

---@param id integer?
---@return EffectInstance?
local function find_spell(id)
  for _, caster in ipairs(id and roster.all() or {}) do
    local spell = caster:effects("concentration")[1]
    if spell and spell.id == id then
      return spell
    end
  end
end

---@param effect EffectInstance
---@param save SavingThrow?
function ties.set_save(effect, save)
  local noted = table.clone(marks.of(effect))
  noted.save = save and { stat = save.ability, dc = save.dc }
  marks.set(effect, noted)
end

--- Without a spell, it leaves alone a parent that is none.
---@param effect EffectInstance
---@param spell EffectInstance?
function ties.set_spell(effect, spell)
  if effect.exists and (spell or ties.spell(effect)) then
    effect.parent = spell
  end
end

---@param effect EffectInstance
---@param tie Tie An empty one unties it.
function ties.set(effect, tie)
  ties.set_save(effect, tie.save)
  ties.set_spell(effect, find_spell(tie.spell))
end

--- The effects of a bearer that have a tie, oldest first.
---@param bearer Bearer
---@return EffectInstance[]
function ties.on(bearer)
  local tied = {}
  for _, effect in ipairs(bearer:effects()) do
    if next(ties.of(effect)) then
      table.insert(tied, effect)
    end
  end
  return tied
end

--- Earlier versions kept ties in this pack's `data`, and 1.0 the spell among them.
---@param bearer Bearer
function ties.upgrade(bearer)
  local kept = bearer.data.ties
  for _, effect in ipairs(kept and bearer:effects() or {}) do
    local tie = not effect.implied and kept[tostring(effect.id)]
    if tie then
      ties.set_save(effect, tie.save)
      ties.set_spell(effect, find_spell(tie.spell) or ties.spell(effect))
    end
  end
  bearer.data.ties = nil
end

return ties
