-- Each survivor empties a thing only for themselves, so that newcomers never find the world picked bare.
local places = require("wasteland.lib.places")

local searches = {}

---@param character Character
---@param thing Thing
---@return string
local function key(character, thing)
  return string.format("searched/%d/%s", character.place.id, thing.name)
end

--- 0 when there is something to find.
---@param character Character
---@param thing Thing
---@return number
function searches.seconds_to_refill(character, thing)
  return math.max(0, (character.data[key(character, thing)] or 0) - game.now())
end

---@param character Character
---@param thing Thing
function searches.empty(character, thing)
  character.data[key(character, thing)] = game.now() + game.duration(settings.refill_after).seconds
end

--- The things here that are worth searching.
---@param character Character
---@return Thing[]
function searches.stocked(character)
  local found = {}
  for _, thing in ipairs(places.things(character.place, "loot")) do
    if searches.seconds_to_refill(character, thing) == 0 then
      table.insert(found, thing)
    end
  end
  return found
end

return searches
