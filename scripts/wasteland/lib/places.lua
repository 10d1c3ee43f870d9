-- What is in a place, most of it from the `fields` of its file.
local surroundings = require("core.lib.surroundings")

local places = {
  exits = surroundings.exits,
  leads_to = surroundings.leads_to,
  company = surroundings.company,
  count_company = surroundings.count_company,
}

--- From this many in a place, buttons and choices are offered only for some.
places.CROWD = 100

--- Something to inspect. Each optional key gives it a verb. In a template it is translated like a definition.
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

--- Its name, with its icon.
---@param place PlaceInstance
---@return Text|PlaceInstance
function places.title(place)
  return place.definition and game.term(place.definition.label) or place
end

---@param hazard { warning: string }
---@return Text
function places.warning(hazard)
  return game.text("⚠️ {warning}", { warning = game.term(hazard.warning) })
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

--- Whom a character is offered to act on. Of a crowd that is the first, the creatures and the `wanted`.
---@param character Character
---@param wanted? Character[]
---@return Character[]
function places.nearby(character, wanted)
  local place, others = character.place, places.company(character, places.CROWD)
  if #others < places.CROWD then
    return others
  end
  local last, listed = others[#others].id, { [character] = true }
  local creatures = place:characters({ creature = true, hidden = false, after = last, limit = places.CROWD })
  for _, list in ipairs({ creatures, wanted }) do
    for _, other in ipairs(list) do
      local is_seen = other.place == place and other.alive and not other.hidden
      if is_seen and other.id > last and not listed[other] then
        listed[other] = true
        table.insert(others, other)
      end
    end
  end
  return others
end

return places
