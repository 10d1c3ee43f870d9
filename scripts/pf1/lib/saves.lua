-- Saving throws.
local bonuses = require("pf1.lib.bonuses")
local boosts = require("tracker.lib.boosts")
local d20 = require("pf1.lib.d20")
local report = require("tracker.lib.report")
local words = require("tracker.lib.words")

local saves = {}

local STATS = { fort = "fort", fortitude = "fort", ref = "ref", reflex = "ref", will = "will" }
-- translate: all
local TYPED = { "fort", "ref", "will", "Fortitude", "Reflex", "Will" }

--- The tags of threats that have a stat of their own, as `saves_fear` is for `fear`.
saves.AGAINST = { "fear", "death", "mind_affecting", "poison", "sleep", "spell" }

---@class Save
---@field stat string
---@field dc? number Without it, the total is only shown.
---@field against? Definition
---@field is_spell? boolean
---@field add? string|number
---@field purpose? Text Follows the save's name, as in `to end Hold Person`.

--- The stat that a word means, or a refusal.
---@param word string?
---@return string
function saves.stat_of(word)
  return STATS[word and words.meant(word, TYPED):lower()]
    or game.refuse('A save is fort, ref or will and then a DC, as in "save will 14".')
end

--- Reads `will 14` or `Reflex DC 14`, or refuses.
---@param text string
---@return Save
function saves.read(text)
  local word, dc =
    words.in_english(text:lower(), { "dc" }):gsub("%f[%a]dc", ""):match("^%s*([%a\128-\255]+)%s*(%d%d?%d?)$")
  return { stat = saves.stat_of(word), dc = tonumber(dc) }
end

---@param character Character
---@param save Save
---@return boolean passed
---@return ReportLine
function saves.roll(character, save)
  local counted = { character:explain(save.stat) }
  for _, tag in ipairs(saves.AGAINST) do
    if save.against and save.against.tags[tag] or tag == "spell" and save.is_spell then
      table.insert(counted, character:explain("saves_" .. tag))
    end
  end
  local bonus = bonuses.combine(table.unpack(counted))
  local roll = d20.roll(bonus, save.dc or 0, boosts.take(character, { "saves", save.stat }, save.add))
  return roll.passed,
    report.line(
      { character },
      save.dc and "🎲 {name}, {save} DC {dc}: {face}{bonus} = **{total}**, {outcome}."
        or "🎲 {name}, {save} save: {face}{bonus} = **{total}**.",
      save.dc and "🎲 {name}, {save} save: {face} on the die, {outcome}."
        or "🎲 {name}, {save} save: {face} on the die.",
      {
        name = character,
        save = game.text(
          save.purpose and "{name} ({purpose})" or "{name}",
          { name = game.definition("stat", save.stat), purpose = save.purpose }
        ),
        dc = save.dc,
        face = roll.face,
        bonus = roll.bonus,
        total = roll.total,
        outcome = game.text(roll.passed and "saves" or "fails"),
      }
    )
end

return saves
