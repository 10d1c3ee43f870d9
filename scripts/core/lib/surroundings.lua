-- What is around a character: the ways out of its place, and the others who are there.
local surroundings = {}

--- The places that a road leads to from this one. A table has none.
---@param place PlaceInstance
---@return Definition[]
function surroundings.exits(place)
  local exits = {}
  for _, id in ipairs(place.definition and place.definition.exits or {}) do
    table.insert(exits, game.definition("place", id))
  end
  return exits
end

---@param place PlaceInstance
---@param destination Definition
---@return boolean
function surroundings.leads_to(place, destination)
  for _, exit in ipairs(surroundings.exits(place)) do
    if exit == destination then
      return true
    end
  end
  return false
end

--- The others whom a character can see, or the first few of them.
---@param character Character
---@param most? integer
---@return Character[]
function surroundings.company(character, most)
  local others = {}
  for _, other in ipairs(character.place:characters({ hidden = false, limit = most and most + 1 })) do
    if other ~= character and #others ~= most then
      table.insert(others, other)
    end
  end
  return others
end

---@param character Character
---@return integer
function surroundings.count_company(character)
  local is_counted = character.alive and not character.hidden
  return character.place:count({ hidden = false }) - (is_counted and 1 or 0)
end

return surroundings
