-- What /status and /view say of an effect, besides its time and its source.
local concentration = require("srd5.lib.concentration")
local exhaustion = require("srd5.lib.exhaustion")
local vitals = require("srd5.lib.vitals")

---@param effect EffectInstance
---@param notes any[]
local function describe(effect, notes)
  local id, spell = effect.definition.id, concentration.behind(effect)
  if id == "srd5:concentration" then
    table.insert(notes, 1, game.text("on {spell}", { spell = game.term(effect.spell) }))
  elseif id == "srd5:dying" then
    table.insert(notes, vitals.tally(effect))
  elseif id == "srd5:exhaustion" then
    local level = exhaustion.level(effect.bearer --[[@as Character]])
    table.insert(notes, game.text("level {level}", { level = level }))
  end
  if spell then
    table.insert(notes, game.text("under {spell}", { spell = game.term(spell.spell) }))
  end
end

---@type Rule
return { events = { ["core:describing"] = describe } }
