-- The short marks beside a name.
local waiting = require("tracker.lib.waiting")

local badges = {}

local MOST_ICONS = 12
local WAITS = { delay = "delaying", ready = "readied", spent = "has acted" }

--- An icon for each kind of active effect, or its name if it has none, with a space before each.
---@param character Character
---@return Text
function badges.icons(character)
  local icons, seen = {}, {}
  for _, effect in ipairs(character:effects()) do
    if not effect.dormant and not seen[effect.name] then
      seen[effect.name] = true
      local icon = effect.definition.icon
      if #icons < MOST_ICONS then
        table.insert(icons, game.text(icon and " {icon}" or " [{name}]", { icon = icon, name = effect.name }))
      elseif #icons == MOST_ICONS then
        table.insert(icons, " …")
      end
    end
  end
  return game.join(icons, "")
end

--- Words for a member's standing in the fight.
---@param character Character
---@return string[]
function badges.states(character)
  local states, wait = {}, waiting.of(character)
  if wait then
    table.insert(states, WAITS[wait.kind])
  end
  if character.hidden then
    table.insert(states, "hidden")
  end
  return states
end

return badges
