local blows = require("pf1.lib.blows")
local importer = require("pf1.lib.importer")
local casting = require("pf1.lib.casting")
local magic = require("pf1.lib.magic")
local ruleset = require("tracker.lib.ruleset")
local saves = require("pf1.lib.saves")
local scores = require("tracker.lib.scores")
local sheet = require("pf1.lib.sheet")

return ruleset.provide({
  figures = {
    "pf1:ac",
    "pf1:touch",
    "pf1:cmd",
    "pf1:fort",
    "pf1:ref",
    "pf1:will",
    "tracker:init",
    "pf1:cmb",
    "pf1:speed",
    "pf1:str",
    "pf1:dex",
    "pf1:con",
    "pf1:int",
    "pf1:wis",
    "pf1:cha",
  },
  fit = sheet.fit,
  read_save = function(_, word)
    return saves.stat_of(word)
  end,
  name_save = function(key)
    return game.text("{name} save", game.definition("stat", key))
  end,
  save = function(character, save, threat, lines)
    local passed, line = saves.roll(character, {
      stat = save.stat,
      dc = save.dc,
      against = threat.effect,
      is_spell = threat.is_spell,
      purpose = threat.is_ongoing and threat.purpose or nil,
    })
    table.insert(lines, line)
    return passed
  end,
  evades = function(character, save)
    return save.stat == "ref" and not character:has("helpless")
  end,
  shrugs_off = magic.shrugs_off,
  spell_level = magic.level,
  dispel = magic.dispel,
  vulnerability = 1.5,
  harm_score = scores.harm("pf1"),
  attacks = blows.RULES,
  casting = casting,
  blocks = importer.READER,
})
