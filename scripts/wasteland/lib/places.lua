-- What is in a place, most of it from the `fields` of its file.
local places = {}

--- Something to inspect. Each optional key gives it a verb.
---@class Thing
---@field name string
---@field icon string
---@field description string
---@field loot? LootEntry[] For /search.
---@field ore? LootEntry[] For /mine.
---@field teaches? string A perk, for /learn.
---@field sells? { item?: string, tag?: string, price: integer }[] For /trade.

---@param place PlaceInstance
---@return Values
function places.fields(place)
  return place.definition and place.definition.fields or {}
end

---@param place PlaceInstance
---@param tag string
---@return boolean
function places.is(place, tag)
  return place.definition ~= nil and place.definition.tags[tag] == true
end

---@param place PlaceInstance
---@return Definition[]
function places.exits(place)
  local exits = {}
  for _, id in ipairs(place.definition and place.definition.exits or {}) do
    table.insert(exits, game.definition("place", id))
  end
  return exits
end

--- The things here, or only those that have a key such as `loot`.
---@param place PlaceInstance
---@param key? string
---@return Thing[]
function places.things(place, key)
  local found = {}
  for _, thing in ipairs(places.fields(place).things or {}) do
    if key == nil or thing[key] then
      table.insert(found, thing)
    end
  end
  return found
end

---@param place PlaceInstance
---@param name string
---@return Thing?
function places.thing(place, name)
  for _, thing in ipairs(places.things(place)) do
    if thing.name == name then
      return thing
    end
  end
end

---@param thing Thing
---@return Text
function places.label(thing)
  return game.text("{icon} {name}", thing)
end

--- An argument's `choices`: the things here, each standing for its name.
---@param ctx Context
---@return any[]
function places.choices(ctx)
  local choices = {}
  for _, thing in ipairs(places.things(ctx.place)) do
    table.insert(choices, { label = places.label(thing), value = thing.name })
  end
  return choices
end

--- The others whom a character can see.
---@param character Character
---@return Character[]
function places.company(character)
  local others = {}
  for _, other in ipairs(character.place:characters()) do
    if other ~= character and not other.hidden then
      table.insert(others, other)
    end
  end
  return others
end

return places
