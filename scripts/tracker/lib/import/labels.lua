-- Cuts a stat block at its labels, on one line or many. Every character ends up in some piece.
local printed = require("tracker.lib.import.printed")

local labels = {}

local LONGEST_OPENING = 60

---@class Label
---@field key string
---@field spelling string As the books have it.
---@field value? string A pattern for what must follow, in lower case.

---@class Piece
---@field key string `head` for what comes before the first label.
---@field label string
---@field text string

--- A place where a label might begin.
---@class Sighting
---@field label Label
---@field written string
---@field first integer Can be moved back, to take words into the label.
---@field last integer
---@field before string The last character ahead of it that is no space. A line end at the start of the text.
---@field within string The key of the piece that it would end.

---@alias LabelIndex table<string, { label: Label, pattern: string }[]>

---@param rows string[][] Each has a key, its spellings with commas between, and perhaps the pattern of its value.
---@return LabelIndex
function labels.index(rows)
  local index = {}
  for _, row in ipairs(rows) do
    for _, spelling in ipairs(printed.list(row[2])) do
      local word = spelling:lower():match("^%a+")
      index[word] = index[word] or {}
      table.insert(index[word], {
        label = { key = row[1], spelling = spelling, value = row[3] and "^[%s:]*" .. row[3] },
        pattern = "^" .. spelling:lower():gsub("%-", "%%-?%%s?"):gsub(" ", "%%s+") .. "%f[%A]",
      })
    end
  end
  for _, entries in pairs(index) do
    table.sort(entries, function(a, b)
      return #a.pattern > #b.pattern
    end)
  end
  return index
end

---@param text string
---@param index LabelIndex
---@param counts fun(sighting: Sighting): boolean Whether it is a label here, and no mere word.
---@return Piece[]
function labels.split(text, index, counts)
  local lower, piece, from = printed.mask(text):lower(), { key = "head", label = "" }, 1
  local pieces = { piece }
  for position, word in lower:gmatch("()(%a+)") do
    local first = position --[[@as integer]]
    for _, entry in ipairs(first >= from and index[word] or {}) do
      -- A search costs by the length of its subject, so it gets only what lies ahead.
      local ahead = lower:sub(first, first + LONGEST_OPENING)
      local _, length = ahead:find(entry.pattern)
      if length and (entry.label.value == nil or ahead:find(entry.label.value, length + 1)) then
        local last = first + length - 1
        ---@type Sighting
        local sighting = {
          label = entry.label,
          written = text:sub(first, last),
          first = first,
          last = last,
          before = text:sub(math.max(first - 2, 1), first - 1):match("([^ ]) ?$") or "\n",
          within = piece.key,
        }
        if counts(sighting) then
          local start = math.max(sighting.first, from)
          piece.text = text:sub(from, start - 1)
          piece, from = { key = entry.label.key, label = printed.trim(text:sub(start, last)) }, last + 1
          table.insert(pieces, piece)
          break
        end
      end
    end
  end
  piece.text = text:sub(from)
  return pieces
end

return labels
