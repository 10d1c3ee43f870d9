-- Lists of what may be found. The wasteland's own are in data/loot.csv.
local SHEET, ROW_NUMBERS = require("data/loot.csv")

local loot = {}

-- translate: none
local WANTED = {
  item = "give an item's id, or else a tag",
  count = "give a whole number from 1",
  odds = "give odds from 0% to 100%",
}

--- Names an `item`, or a `tag` for any item that has it. A tag lets other packs' items turn up.
---@class LootEntry
---@field item? string
---@field tag? string
---@field count? integer By default, 1.
---@field odds? number By default, certain.

--- The rows of the sheet that have this in the column `from`, for a definition's `fields`.
---@param source string
---@return LootEntry[]
function loot.from(source)
  local entries = {}
  for _, row in ipairs(SHEET) do
    if row.from == source then
      table.insert(entries, { item = row.item, tag = row.tag, count = row.count, odds = row.odds })
    end
  end
  if #entries == 0 then
    error(string.format('no row of data/loot.csv is from "%s"', source), 2)
  end
  return entries
end

--- The host checks a sheet of definitions, but only a script knows what a sheet in `data/` means.
function loot.check_sheet()
  for position, row in ipairs(SHEET) do
    local function expect(holds, column)
      if not holds then
        error(
          string.format("data/loot.csv, row %d, column %s: %s", ROW_NUMBERS[position], column, WANTED[column]),
          0
        )
      end
    end
    local count, odds = row.count or 1, row.odds or 1
    expect(row.tag or pcall(game.definition, "item", row.item), "item")
    expect(type(count) == "number" and count >= 1 and count % 1 == 0, "count")
    expect(type(odds) == "number" and odds >= 0 and odds <= 1, "odds")
  end
end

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
        game.text(
          count > 1 and "{item} ×{count}" or "{item}",
          { item = game.term(item.label), count = count }
        )
      )
    end
  end
  return #labels > 0 and game.join(labels, ", ") or game.text("nothing")
end

return loot
