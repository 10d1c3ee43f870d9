-- What stands between a target and a spell or a blast: spell resistance, and then a save.
local ruleset = require("tracker.lib.ruleset")
local words = require("tracker.lib.words")

local threats = {}

-- translate: all
local SAVE_WORDS = { "dc", "half", "repeat", "negates" }

---@class CalledSave
---@field stat string The ruleset's key for it, such as `ref` or `dex`.
---@field dc? number
---@field half? boolean A success halves the damage, and does not negate it.
---@field edge? string `advantage`, where the ruleset has that.
---@field repeats? boolean It also ends the effect, at the end of each of its bearer's turns.

--- What is saved against.
---@class Threat
---@field effect? Definition
---@field purpose? Text Such as `against Hold Person`.
---@field source? Character
---@field is_spell? boolean
---@field level? number Of a spell, as the ruleset counts it.
---@field skips_resistance? boolean It is a spell, but meets no spell resistance.
---@field is_damage? boolean
---@field is_ongoing? boolean It has landed already, so no command says what the save is for.

--- Reads `ref 18 half` or `Wisdom DC 14 repeat`, or refuses.
---@param ctx Context
---@param text string
---@return CalledSave
function threats.read_save(ctx, text)
  local read = ruleset.current().read_save or game.refuse("This table's rules have no saves.")
  local english = words.in_english(text:lower(), SAVE_WORDS):gsub("%f[%a]dc%f[%A]", "")
  local word, dc, rest = english:match("^%s*([%a\128-\255]+)%s*(%d%d?%d?)%f[%D](.*)$")
  local save = { stat = read(ctx, word), dc = tonumber(dc) }
  for more in rest:gmatch("[^%s,]+") do
    if more ~= "half" and more ~= "repeat" and more ~= "negates" then
      game.refuse('After the DC a save takes half or repeat, and not "{word}".', { word = more })
    end
    save.half, save.repeats = save.half or more == "half", save.repeats or more == "repeat"
  end
  return save
end

--- A typed save as a sheet keeps it, such as `ref 18 half`, or a refusal.
---@param ctx Context
---@param text string
---@return string
function threats.in_english(ctx, text)
  local save = threats.read_save(ctx, text)
  return string.format("%s %d%s", save.stat, save.dc, words.in_english(text:match("%d+(.*)$"), SAVE_WORDS))
end

--- Such as `DC 14 Will save`.
---@param save CalledSave
---@return Text
function threats.describe(save)
  local name = ruleset.current().name_save
  return game.text("DC {dc} {save}", { dc = save.dc, save = name and name(save.stat) or save.stat })
end

--- Rolls one save. At a table without a ruleset, it fails.
---@param character Character
---@param save CalledSave
---@param threat Threat
---@param lines Lines
---@return boolean passed
function threats.save(character, save, threat, lines)
  local roll = ruleset.current().save
  return roll ~= nil and roll(character, save, threat, lines)
end

--- Rolls a save against an effect that has landed already.
---@param effect EffectInstance
---@param save CalledSave
---@param lines Lines
---@return boolean passed
function threats.save_again(effect, save, lines)
  return threats.save(effect.bearer, save, {
    effect = effect.definition,
    purpose = game.text("against {effect}", { effect = effect }),
    is_ongoing = true,
    is_spell = effect.definition.tags.spell,
  }, lines)
end

---@param target Character
---@param save CalledSave?
---@param threat Threat
---@param lines Lines
---@return "shrugged"|"saved"|"failed"
function threats.face(target, save, threat, lines)
  local is_exempt = threat.skips_resistance or threat.effect and threat.effect.tags.unresisted
  local can_resist = threat.is_spell and not is_exempt and target ~= threat.source
  local shrugs_off = can_resist and ruleset.current().shrugs_off
  if shrugs_off and shrugs_off(target, threat, lines) then
    return "shrugged"
  end
  return save and threats.save(target, save, threat, lines) and "saved" or "failed"
end

local EVASION, IMPROVED_EVASION = 1, 2

--- How much of an area's damage a target takes, and whether evasion had a part in that.
---@param target Character
---@param save CalledSave?
---@param outcome "shrugged"|"saved"|"failed"
---@return number share
---@return boolean? evades
function threats.share(target, save, outcome)
  if outcome == "shrugged" or not (save and save.half) then
    return outcome == "failed" and 1 or 0
  end
  local rules = ruleset.current()
  local evasion = rules.evades and rules.evades(target, save) and target:stat("evasion") or 0
  if outcome == "saved" then
    return evasion >= EVASION and 0 or 0.5, evasion >= EVASION
  end
  local is_halved = evasion >= (rules.improved_evasion or IMPROVED_EVASION)
  return is_halved and 0.5 or 1, is_halved
end

---@type Argument
threats.SPELL = {
  name = "spell_level",
  type = "integer",
  keyword = "spell",
  optional = true,
  min = 0,
  max = 99,
  description = "Makes it a spell: of this caster level in Pathfinder, from a slot of this level in 5e",
}

return threats
