-- For a pack that makes creatures of outside data.
local printed = require("tracker.lib.import.printed")

local bestiaries = {}

-- For the number of a copy.
local SPARE = 4
local LETTER_A, LETTER_Z = 65, 90

---@class BestiaryEntry
---@field title string
---@field indexed? string Its name in the data, such as `Wolf, Dire`, by which it is found too.
---@field about string What a search shows and looks at.
---@field block string As a GM would paste it.

--- What a file in `creatures/` returns. The second of one name gets a letter after it.
---@param entries BestiaryEntry[]
---@return Creature[]|false
function bestiaries.creatures(entries)
  local creatures, taken = {}, {}
  for position, entry in ipairs(entries) do
    local name, id
    for letter = LETTER_A, LETTER_Z do
      name = id and string.format("%s %c", printed.name(entry.title, SPARE + 2), letter)
        or printed.name(entry.title, SPARE)
      id = name:lower():gsub("[^a-z0-9]+", " "):match("^[ %d]*(.-) ?$"):gsub(" ", "_")
      if not taken[id:gsub("_", "")] then
        break
      end
    end
    taken[id:gsub("_", "")] = true
    creatures[position] = {
      id = id,
      name = name,
      description = entry.about,
      fields = { block = entry.block, indexed = entry.indexed },
    }
  end
  return #creatures > 0 and creatures
end

--- What a file in `rules/` returns, so that a pack without its data says how to get it.
---@param is_empty boolean
---@param advice string
---@return Rule
function bestiaries.reminder(is_empty, advice)
  return {
    events = {
      ["tracker:browsing"] = function(lines)
        lines[#lines + 1] = is_empty and game.text(advice) or nil
      end,
    },
  }
end

return bestiaries
