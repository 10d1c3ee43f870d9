-- Grapples: effects tagged `hold`, whose source is the grappler. `ends_on = "source_cannot_act"` would be
-- shorter, but a grappler who is only surprised holds on.
local effects = require("core.lib.effects")
local report = require("tracker.lib.report")

local holds = {}

--- Frees everyone whom a character holds.
---@param grappler Character
function holds.release(grappler)
  local lines, mark = {}, game.mark()
  for _, held in ipairs(grappler.place:characters()) do
    -- One who is grabbed during their own turn is the source by default, and no grappler.
    for _, effect in ipairs(held ~= grappler and effects.stored(held) or {}) do
      if effect.exists and effect.source == grappler and effect.definition.tags.hold then
        table.insert(lines, report.ended(effect))
        effect:remove()
      end
    end
  end
  report.send(lines, nil, mark)
end

return holds
