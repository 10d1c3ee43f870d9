-- Turns a stat block of 2014 or 2024 into a sheet.
local drafts = require("tracker.lib.import.drafts")
local features = require("srd5.lib.import.features")
local figures = require("srd5.lib.import.figures")
local layout = require("srd5.lib.import.layout")
local printed = require("tracker.lib.import.printed")

local importer = {}

local EXPECTED = {
  { "srd5:ac", "AC" },
  { "core:max_hp", "Hit Points" },
  { "srd5:speed", "Speed" },
  { "srd5:str", "Str" },
  { "srd5:dex", "Dex" },
  { "srd5:con", "Con" },
  { "srd5:int", "Int" },
  { "srd5:wis", "Wis" },
  { "srd5:cha", "Cha" },
}

---@param text string
---@return Draft
local function read(text)
  local draft, pieces, entries = drafts.new(), layout.read(text)
  local stats = draft.sheet.stats or {}
  figures.read(draft, pieces)
  draft.has_figures = next(stats) ~= nil
  features.read(draft, entries)
  stats["srd5:attack"] = draft.sheet.weapons[1] and draft.sheet.weapons[1].bonus
  for _, expected in ipairs(EXPECTED) do
    draft.missing[#draft.missing + 1] = stats[expected[1]] == nil and expected[2] or nil
  end
  return draft
end

--- In `Dire Wolf`, and then a line of its own for size and type, the name runs to the end of its line.
---@param name string
---@param text string
---@return string name
---@return string text
local function whole_name(name, text)
  local rest, following = text:match("^([^\r\n%d]+)[\r\n]+([^\r\n]*)")
  local whole = rest and printed.trim(name .. " " .. rest)
  local is_repeated = rest and printed.has_word(rest:lower(), (name:lower():gsub("%p", "%%%0")))
  if whole and not is_repeated and layout.is_kind(printed.plain(following)) then
    return printed.name(whole), text:sub(#rest + 1)
  end
  return name, text
end

-- translate: none
---@type BlockReader
importer.READER = { read = read, whole_name = whole_name, example = "AC 15 HP 13 (3d8) Speed 30 ft." }

return importer
