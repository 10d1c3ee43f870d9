local abilities = require("srd5.lib.abilities")
local attacks = require("srd5.lib.attacks")
local dispelling = require("srd5.lib.dispelling")
local edges = require("srd5.lib.edges")
local exhaustion = require("srd5.lib.exhaustion")
local importer = require("srd5.lib.importer")
local ruleset = require("tracker.lib.ruleset")
local saves = require("srd5.lib.saves")
local scores = require("tracker.lib.scores")
local spellcasting = require("srd5.lib.spellcasting")

local figures = { "srd5:ac", "tracker:init", "srd5:speed" }
for _, form in ipairs({ "srd5:%s", "srd5:%s_save" }) do
  for _, ability in ipairs(abilities.KEYS) do
    table.insert(figures, form:format(ability))
  end
end

return ruleset.provide({
  figures = figures,
  fit = abilities.fit,
  read_save = saves.read_ability,
  name_save = function(ability)
    return game.text("{name}", saves.stat(ability))
  end,
  save = saves.against,
  evades = function(_, save)
    return save.stat == "dex"
  end,
  improved_evasion = 1,
  dispel = dispelling.ended,
  harm_score = scores.harm("srd5"),
  attacks = attacks.RULES,
  casting = spellcasting,
  blocks = importer.READER,
  surprise = "turn",
  take_pairs = function(effect, given)
    if effect == nil then
      edges.take_fields(given)
    elseif effect.id == "srd5:exhaustion" then
      exhaustion.take_levels(given)
    end
  end,
})
