-- Creatures. A resident belongs to a place whose file lists it. A stray is made for one fight.
local places = require("wasteland.lib.places")

local wildlife = {}

local FIRST_FOE = "feral_dog"

--- False for players, and for whatever a GM made with /add.
---@param character Character
---@return boolean
function wildlife.is_creature(character)
  return character.definition ~= nil and character.player == nil
end

--- The creatures here that are not in a fight. In a crowd of them, of the first.
---@param place PlaceInstance
---@return Character[]
function wildlife.at_large(place)
  local found = {}
  local page = { creature = true, played = false, hidden = false, limit = places.CROWD }
  for _, character in ipairs(place:characters(page)) do
    if not character.encounter then
      table.insert(found, character)
    end
  end
  return found
end

--- A creature of this kind that is at large here, or else a stray.
---@param place PlaceInstance
---@param kind Definition
---@return Character
function wildlife.summon(place, kind)
  for _, creature in ipairs(wildlife.at_large(place)) do
    if creature.definition == kind then
      return creature
    end
  end
  local stray = place:spawn({ creature = kind })
  stray.data.is_stray = true
  return stray
end

--- The creature that attacks a traveller who has just arrived, if any does.
---@param traveller Character
---@return Character?
function wildlife.waylayer(traveller)
  local place = traveller.place
  if places.is(place, "safe") or settings.waylay_odds == 0 then
    return nil
  elseif not traveller.data.has_fought then
    -- Everyone's first trip teaches fighting and bleeding, against something that they can beat.
    return wildlife.summon(place, game.definition("creature", FIRST_FOE))
  end
  local creatures = wildlife.at_large(place)
  return #creatures > 0 and game.chance(settings.waylay_odds) and game.pick(creatures) or nil
end

--- One step from home and back again, so that the deadly ones stay far from the camp.
---@param creature Character
---@param home PlaceInstance
local function wander(creature, home)
  if creature.place ~= home then
    return creature:move(home)
  end
  local ways = {}
  for _, exit in ipairs(places.exits(home)) do
    if not exit.tags.safe then
      table.insert(ways, exit)
    end
  end
  if #ways > 0 and not creature.definition.fields.stays_home and game.chance(settings.wander_odds) then
    creature:move(game.place(game.pick(ways)))
  end
end

--- Replaces the residents whose remains are gone, and lets the others heal and wander.
---@param home PlaceInstance
function wildlife.tend(home)
  local before, residents = home.data.residents or {}, {}
  for slot, kind in ipairs(places.fields(home).creatures or {}) do
    local creature = before[slot]
    if creature == nil or not creature.exists then
      creature = home:spawn({ creature = kind })
    elseif creature.alive and not creature.encounter and wildlife.is_creature(creature) then
      creature:heal(creature:stat("max_hp"))
      wander(creature, home)
    end
    residents[slot] = creature
  end
  home.data.residents = residents
end

return wildlife
