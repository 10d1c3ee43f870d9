-- Endurance and perks shorten afflictions. Immunity needs no rule: armour declares `immune`.
local MOST_ENDURANCE = 7

--- The percentage of its duration that an affliction keeps.
---@param target Bearer
---@param affliction Definition
---@return number
local function percent_kept(target, affliction)
  local percent = 100 - 10 * math.min(target:stat("endurance"), MOST_ENDURANCE)
  for _, perk in ipairs(target:effects("perk")) do
    local resisted = perk.fields.resists
    if resisted and affliction.tags[resisted] then
      percent = percent / 2
    end
  end
  return percent
end

local FORMATS = { ticks = "%d ticks", seconds = "%ds" }

---@type Rule
return {
  before_apply = function(application)
    if not application.definition.tags.affliction then
      return
    end
    local percent = percent_kept(application.target, application.definition)
    local span = percent < 100 and game.duration(application.duration)
    if span and FORMATS[span.unit] then
      application.duration = FORMATS[span.unit]:format(math.max(1, math.floor(span.amount * percent / 100)))
    end
  end,
}
