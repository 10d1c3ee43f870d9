-- Items that lie in a place. One tagged `container`, such as a corpse, stays put and is emptied instead.
local inventory = require("core.lib.inventory")

local ground = {}

local MOST_LOOSE_ITEMS = 50
local MOST_TAKEN_AT_ONCE = 100

--- Everything that can be picked up, from inside containers too.
---@param holder Holder
---@return ItemInstance[]
function ground.takeable(holder)
  local found = {}
  for _, item in ipairs(holder:items()) do
    for _, loose in ipairs(item.definition.tags.container and item:items() or { item }) do
      table.insert(found, loose)
    end
  end
  return found
end

--- Moves the items to a character, and tells them so.
---@param character Character
---@param items ItemInstance[]
function ground.take(character, items)
  local taken = {}
  for position = 1, math.min(#items, MOST_TAKEN_AT_ONCE) do
    taken[position] = inventory.label(items[position])
    items[position]:move(character)
  end
  character:tell("🫳 You pick up {items}.", { items = taken })
end

--- An item's own name is never translated, so a container may have a `title` to show in its place.
---@param item ItemInstance
---@return Text|ItemInstance
function ground.name(item)
  return item.definition.tags.container and item.fields.title or item
end

--- With its icon and its count.
---@param item ItemInstance
---@return Text
function ground.title(item)
  local name, icon = ground.name(item), item.definition.icon
  if name == item then
    return inventory.label(item)
  end
  return game.text(icon and "{icon} {name}" or "{name}", { icon = icon, name = name })
end

--- The item, and what is in it.
---@param item ItemInstance
---@return Text
function ground.label(item)
  local contents = {}
  for _, inner in ipairs(item:items()) do
    table.insert(contents, inventory.label(inner))
  end
  local values = { item = ground.title(item), contents = contents }
  return game.text(#contents > 0 and "{item} ({contents})" or "{item}", values)
end

--- The oldest litter blows away, so that a place never fills up.
---@param place PlaceInstance
function ground.sweep(place)
  local items, loose = place:items(), 0
  for position = #items, 1, -1 do
    if not items[position].definition.tags.container then
      loose = loose + 1
      if loose > MOST_LOOSE_ITEMS then
        items[position]:delete()
      end
    end
  end
end

return ground
