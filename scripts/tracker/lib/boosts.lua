-- Dice that effects add to rolls, through the field `bonus_dice = "attack=1d4 saves=-1d4"`.
local report = require("tracker.lib.report")

local boosts = {}

--- For a command that rolls: what the table knows and the tracker does not.
---@type Argument
boosts.ADD = {
  name = "add",
  type = "dice",
  keyword = "add",
  optional = true,
  description = "A number or dice to add to the d20 this time, such as 2, -2 or 1d6",
}

--- The dice for one roll. An effect that is good `once` is used up.
---@param character Character
---@param stats string[] The keys of the stats that the roll goes by.
---@param added? string|number What the command adds.
---@return string[]
function boosts.take(character, stats, added)
  local found, counted = { added and tostring(added) }, {}
  for _, effect in ipairs(character:effects()) do
    local listed = effect.exists
      and not effect.dormant
      and not counted[effect.name]
      and effect.fields.bonus_dice
    for stat, dice in (type(listed) == "string" and listed or ""):gmatch("([%w_]+)=(%S+)") do
      if table.find(stats, stat) then
        table.insert(found, dice)
        counted[effect.name] = true
      end
    end
    if listed and counted[effect.name] and effect.fields.once and not effect.implied then
      report.send({ report.ended(effect) })
      effect:remove()
    end
  end
  return found
end

--- Rolls them on top of a bonus. Returns the sum, and how it is shown: `+5 +1d4 (3)`.
---@param bonus number
---@param dice string[]?
---@return number
---@return string
function boosts.roll(bonus, dice)
  local shown = { string.format("%+d", bonus) }
  for _, expression in ipairs(dice or {}) do
    local total, roll = game.roll((expression:gsub("^%+", "")))
    bonus = bonus + total
    table.insert(shown, (roll.shown:gsub("^[^-]", "+%0")))
  end
  return bonus, table.concat(shown, " ")
end

return boosts
