-- The names of creatures that are made several at a time.
local roster = require("tracker.lib.roster")

local copies = {}

local MOST_COPIES = 100

--- Numbered names, which carry on after those that the table has already.
---@param ctx Context
---@param stem string
---@param count any As it was typed.
---@return string[]
function copies.numbered(ctx, stem, count)
  if type(count) ~= "number" or count < 1 or count > MOST_COPIES or count % 1 ~= 0 then
    game.refuse("The count must be a whole number from 1 to {most}.", { most = MOST_COPIES })
  end
  local highest = 0
  for _, character in ipairs(roster.all()) do
    local other_stem, number = character.name:match("^(.+) (%d%d?%d?%d?)$")
    if other_stem and game.fold(other_stem) == game.fold(stem) then
      highest = math.max(highest, tonumber(number) or 0)
    end
  end
  local names = {}
  for number = highest + 1, highest + count do
    table.insert(names, ctx:read("name", string.format("%s %d", stem, number)))
  end
  return names
end

--- The number of a word such as `x3`.
---@param word string
---@return number?
function copies.times(word)
  local sign, digits = word:match("^([%a\128-\255]+)(%d+)$")
  return sign and (sign == "×" or game.means(sign, "x")) and tonumber(digits) or nil
end

--- Parts `Goblin x3` into the name and the number, if it has one.
---@param typed string
---@return string stem
---@return number? times
function copies.split(typed)
  local stem, last = typed:match("^(.+) (%S+)$")
  local times = last and copies.times(last)
  return times and stem or typed, times
end

--- Reads `Goblin x3`, or takes `count` out of the command's pairs.
---@param ctx Context
---@param typed string
---@param given Values
---@return string[] names
---@return string stem
function copies.names(ctx, typed, given)
  local stem, times = copies.split(typed)
  local count = given.count or times
  given.count = nil
  return count and copies.numbered(ctx, stem, count) or { typed }, stem
end

return copies
