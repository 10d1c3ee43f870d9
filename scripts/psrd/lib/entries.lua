-- A record of PSRD-Data as an entry of a bestiary.
local blocks = require("psrd.lib.blocks")
local html = require("psrd.lib.html")
local printed = require("tracker.lib.import.printed")

local entries = {}

-- The index files a Red Dragon under `Dragon, Chromatic, Red`.
-- translate: none
local SHELVES = printed.set({ "Chromatic Metallic Primal Imperial Outer" })

--- The name that a GM would say.
---@param indexed string
---@return string
local function title_of(indexed)
  local kept = {}
  for position, part in ipairs(printed.list(indexed)) do
    kept[#kept + 1] = (position == 1 or not SHELVES[part]) and part or nil
  end
  return printed.spoken_order(table.concat(kept, ", "))
end

--- Nil for a record that is no creature with figures of its own, such as the page on all red dragons.
---@param record any
---@return BestiaryEntry?
function entries.of(record)
  if type(record) ~= "table" or not (record.name and record.ac and record.hp) then
    return nil
  end
  local about = { string.format("CR %s %s", record.cr or "-", blocks.kind(record)) }
  about[#about + 1] = record.super_race or record.level
  about[#about + 1] = record.source
  local name = html.text(record.name)
  return {
    title = title_of(name),
    indexed = name,
    about = html.text(table.concat(about, ", ")),
    block = blocks.print(record),
  }
end

return entries
