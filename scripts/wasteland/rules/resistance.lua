-- Endurance and perks shorten afflictions. Immunity needs no rule: armour declares `immune`.
local MOST_ENDURANCE = 7

--- The percentage of its duration that an affliction keeps.
---@param target Bearer
---@param affliction Definition
---@return number
local function percent_kept(target, affliction)
  local percent = 100 - 10 * math.min(target:stat("endurance"), MOST_ENDURANCE)
  for _, perk in ipairs(target:effects("perk")) do
    local resisted = not perk.dormant and perk.fields.resists
    if resisted and affliction.tags[resisted] then
      percent = percent / 2
    end
  end
  return percent
end

local FORMATS = { ticks = "%d ticks", seconds = "%ds" }

---@type Rule
return {
  before_apply = {
    effects = "affliction",
    run = function(application)
      local target = application.target
      if target.kind == "place" or target.kind == "world" then
        -- These have no endurance, and no HP for this pack's afflictions to take.
        application.cancel = application.effect:find("^wasteland:") and "it needs a character"
          or application.cancel
        return
      end
      local percent = percent_kept(target, application.definition)
      local span = percent < 100 and game.duration(application.duration)
      if span and FORMATS[span.unit] then
        application.duration = FORMATS[span.unit]:format(math.max(1, math.floor(span.amount * percent / 100)))
      end
    end,
  },
}
