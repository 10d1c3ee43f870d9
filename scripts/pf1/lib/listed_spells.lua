-- A spell as an imported block lists it. The lists are notes, so they follow a sheet wherever it is kept.
local printed = require("tracker.lib.import.printed")
local sheets = require("tracker.lib.sheets")

local listed_spells = {}

-- translate: none
local TOPICS = { "spell%-like abilit", "spells known", "spells prepared", "extracts prepared" }

---@param note string
---@return boolean
local function is_list(note)
  local topic = (note:match("^[^:]*") or ""):lower()
  for _, pattern in ipairs(TOPICS) do
    if topic:find(pattern) then
      return true
    end
  end
  return false
end

--- The number that the last match of a pattern captures.
---@param text string
---@param pattern string
---@return integer?
local function last_number(text, pattern)
  local found
  for digits in text:gmatch(pattern) do
    found = tonumber(digits) --[[@as integer]]
  end
  return found
end

--- Where a list has this very spell, and not `mass hold person` or `invisibility purge`.
---@param note string
---@param name string
---@return integer? start
---@return string? brackets Those that follow it.
local function place_of(note, name)
  for start, after in printed.mask(note):lower():gmatch("[,-] ?()" .. name:lower():gsub("%p", "%%%0") .. "()") do
    -- A capital marks a domain's or a bloodline's spell.
    local rest = note:sub(after --[[@as integer]]):gsub("^%u%f[%A]", "")
    if not rest:find("^ ?%l") then
      local position = start --[[@as integer]]
      return position, rest:match("^ ?(%b())")
    end
  end
end

--- The first list that has the spell.
---@param caster Character
---@param name string
---@param needs_slot boolean Passes over spell-like abilities.
---@return ListedSpell?
function listed_spells.find(caster, name, needs_slot)
  local found, level, best_level = nil, nil, 0
  for _, note in ipairs(sheets.notes(caster)) do
    if is_list(note) then
      local is_innate, start, brackets = note:lower():find("^[^:]*spell%-like") ~= nil, place_of(note, name)
      for digits in note:gmatch("CL (%d%d?)") do
        best_level = math.max(best_level, tonumber(digits) or 0)
      end
      if start and found == nil and not (is_innate and needs_slot) then
        local ahead = note:sub(1, start - 1)
        level = last_number(ahead, "CL (%d%d?)")
        found = {
          is_innate = is_innate,
          grade = not is_innate and last_number(printed.mask(ahead), "%f[%w](%d)%l?%l?[ (_)]*%-") or nil,
          dc = last_number(brackets or "", "DC (%d%d?)"),
          lag = 0,
        }
      end
    end
  end
  if found and level then
    found.lag = best_level - level
  end
  return found
end

return listed_spells
