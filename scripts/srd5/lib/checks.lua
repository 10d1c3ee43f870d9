-- Ability checks and skills.
local abilities = require("srd5.lib.abilities")
local d20 = require("srd5.lib.d20")
local edges = require("srd5.lib.edges")

local checks = {}

---@class CheckOptions
---@field edges? Edges Those that it has already.
---@field sense? "sight"|"hearing"
---@field dc? number
---@field add? string|number

---@param character Character
---@param stat Definition An ability or a skill.
---@param options CheckOptions
---@return ReportLine
---@return number? total Nil if it fails without a roll.
function checks.roll(character, stat, options)
  local rolls =
    { "checks", stat.fields.ability .. "_checks", stat.key, options.sense and options.sense .. "_checks" }
  local bonus = character:stat(stat)
  local _, line, _, total = d20.test(character, {
    title = game.text("{name} check", stat),
    bonus = stat.tags.ability and abilities.modifier(bonus) + character:stat("checks") or bonus,
    edges = edges.gather(options.edges or edges.new(), character, rolls),
    dc = options.dc,
    stats = { "checks", stat.key },
    add = options.add,
  })
  return line, total
end

return checks
