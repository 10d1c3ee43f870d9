-- Lists of what may be found.
local loot = {}

--- Names an `item`, or a `tag` for any item that has it. A tag lets other packs' items turn up.
---@class LootEntry
---@field item? string
---@field tag? string
---@field count? integer By default, 1.
---@field odds? number By default, certain.

--- The items that an entry could be.
---@param entry LootEntry
---@return Definition[]
function loot.candidates(entry)
  if entry.item then
    return { game.definition("item", entry.item) }
  end
  local found = {}
  for _, definition in ipairs(game.definitions("item")) do
    if definition.tags[entry.tag] then
      table.insert(found, definition)
    end
  end
  return found
end

--- Gives the holder what luck allows, and returns the finds in words.
---@param entries LootEntry[]
---@param holder Holder
---@return Text
function loot.roll(entries, holder)
  local labels = {}
  for _, entry in ipairs(entries) do
    local candidates, count = loot.candidates(entry), entry.count or 1
    if #candidates > 0 and game.chance(entry.odds or 1) then
      local item = game.pick(candidates)
      holder:give(item, count)
      table.insert(
        labels,
        game.text(count > 1 and "{item} ×{count}" or "{item}", { item = item.label, count = count })
      )
    end
  end
  return #labels > 0 and game.join(labels, ", ") or game.text("nothing")
end

return loot
