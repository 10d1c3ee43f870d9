-- The roll of a save, a check or an attack.
local boosts = require("tracker.lib.boosts")
local edges = require("srd5.lib.edges")
local report = require("tracker.lib.report")

local d20 = {}

---@class EdgedRoll
---@field face integer The die that counts.
---@field total number
---@field dice string Both dice, if there were two.
---@field bonus string With its sign.
---@field reasons Text

---@param found Edges
---@param bonus number
---@param added? string[] Dice that are rolled after the d20.
---@return EdgedRoll
function d20.roll(found, bonus, added)
  local dice, reasons = edges.resolve(found)
  local face, roll = game.roll(dice)
  local sum, shown = boosts.roll(bonus, added)
  return { face = face, total = face + sum, dice = roll.shown, bonus = shown, reasons = reasons }
end

---@class Test
---@field title Template Such as `Wisdom save`.
---@field bonus number
---@field edges Edges
---@field dc? number Without it, the total is only shown.
---@field stats? string[] Those whose dice count, as for Bless.
---@field add? string|number

--- A save or a check, where a natural 20 or 1 is nothing special.
---@param character Character
---@param test Test
---@return boolean passed
---@return ReportLine
---@return integer? face
---@return number? total
function d20.test(character, test)
  local title = game.text(test.dc and "{title}, DC {dc}" or "{title}", { title = test.title, dc = test.dc })
  local values = { name = character, title = title, fails = edges.worded(test.edges.fails) }
  if #test.edges.fails > 0 then
    local template = "🎲 {name}, {title}: **fails** automatically ({fails})."
    return false, report.plain(character, template, values)
  end
  local roll = d20.roll(test.edges, test.bonus, boosts.take(character, test.stats or {}, test.add))
  local passed = test.dc ~= nil and roll.total >= test.dc
  values.dice, values.reasons = roll.dice, roll.reasons
  values.sum = game.text("{dice} {bonus} = **{total}**", roll)
  values.outcome = game.text(test.dc == nil and "" or passed and ", **succeeds**" or ", **fails**")
  local line = report.line(
    { character },
    "🎲 {name}, {title}: {sum}{outcome}{reasons}.",
    "🎲 {name}, {title}: {dice}{outcome}{reasons}.",
    values
  )
  return passed, line, roll.face, roll.total
end

return d20
