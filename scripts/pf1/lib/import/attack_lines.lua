-- A line such as `+1 mace +7/+2 (1d8+4), bite +2 (1d4+1 plus grab) or 2 claws +7 (1d4+3)`.
local printed = require("tracker.lib.import.printed")

local attack_lines = {}

local MOST_TIMES, MOST_ATTACKS = 20, 30
-- translate: none
local MANNERS = printed.set({ "melee ranged touch incorporeal attack" })

---@class PrintedAttack
---@field name string With its enhancement bonus, and without its number.
---@field times integer
---@field bonus number? Nil for one that needs no roll.
---@field bonuses number[] That and the further ones.
---@field ranged boolean
---@field touch boolean
---@field damage string What stands in the brackets, such as `1d4+1/19-20`.
---@field option integer How many times "or" has come before it on its line.
---@field remark string What else was printed with it.

---@param words string
---@return boolean
local function is_manner(words)
  for word in words:lower():gmatch("%a+") do
    if not MANNERS[word] then
      return false
    end
  end
  return true
end

--- The attack bonuses are the numbers that end at the damage, so `+1 sword` and `bow (+4 Str)` are names.
---@param masked string
---@return integer? first
---@return string bonuses
---@return string words Those between them and the damage.
---@return integer after
local function find_bonuses(masked)
  for _, is_strict in ipairs({ true, false }) do
    for position, bonuses, words in masked:gmatch("()([+-] ?%d[%d/+ -]*)([%a ]*)") do
      local first = position --[[@as integer]]
      local after = first + #bonuses + #words
      local ends = after > #masked or masked:sub(after, after) == "("
      if ends and (is_manner(words) or not is_strict and masked:sub(1, first - 1):find("%a")) then
        return first, bonuses, words, after
      end
    end
  end
  return nil, "", "", masked:find("(", 1, true) or #masked + 1
end

--- One attack from the front of a text, and what follows it.
---@param text string
---@return PrintedAttack?
---@return string rest
local function read_attack(text)
  local first, bonuses, words, after = find_bonuses(printed.mask(text))
  local name, brackets = printed.trim(text:sub(1, (first or after) - 1)), text:match("^%b()", after)
  if first == nil and not (brackets and brackets:find("^%(%s*%d+d%d") and name:find("%a")) then
    return nil, text
  end
  local times, bare = name:match("^(%d%d?) (.*)$")
  local numbers, remarks = {}, { not is_manner(words) and words or nil }
  for sign, digits in bonuses:gmatch("([+-]?) ?(%d%d?%d?)") do
    table.insert(numbers, tonumber(digits) * (sign == "-" and -1 or 1))
  end
  name = (bare or name):gsub(" ?%b()", function(remark)
    table.insert(remarks, remark)
    return ""
  end)
  local manner = printed.trim(name .. " " .. words):lower():gsub("ghost touch", "")
  return {
    name = name,
    times = math.clamp(tonumber(times) or 1, 1, MOST_TIMES),
    bonus = numbers[1],
    bonuses = numbers,
    ranged = false,
    touch = printed.has_word(manner, "touch"),
    damage = brackets and printed.trim(brackets:sub(2, -2)) or "",
    option = 0,
    remark = printed.trim(table.concat(remarks, " ")),
  },
    text:sub(after + #(brackets or ""))
end

--- Adds the attacks to the block, and returns what is no attack.
---@param block StatBlock
---@param text string
---@param kind "melee"|"ranged"
---@return string
function attack_lines.read(block, text, kind)
  local left = {}
  for option, alternative in ipairs(printed.list(printed.trim(text), "%f[%w]or%f[%A]")) do
    -- An "and" parts attacks only after one has ended, since a name may have it too.
    local parted = alternative:gsub("%) and ", "), "):gsub("(%d) and ", "%1, "):gsub(", and ", ", ")
    for _, entry in ipairs(printed.list(parted)) do
      local attack, rest = nil, entry
      if #block.attacks < MOST_ATTACKS then
        attack, rest = read_attack(entry)
      end
      while attack do
        attack.ranged, attack.option = kind == "ranged", option - 1
        block.figures[kind] = block.figures[kind] or attack.bonus
        if attack.damage ~= "" or attack.touch then
          table.insert(block.attacks, attack)
        elseif attack.name ~= "" then
          table.insert(left, entry)
        end
        attack, rest = read_attack(rest)
      end
      left[#left + 1] = printed.trim(rest) ~= "" and printed.trim(rest) or nil
    end
  end
  return table.concat(left, ", ")
end

return attack_lines
