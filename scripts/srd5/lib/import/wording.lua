-- The set phrases of an entry: damage, saves, conditions and their lengths. All take text in lower case.
local damage_types = require("tracker.lib.damage_types")
local figures = require("srd5.lib.import.figures")
local printed = require("tracker.lib.import.printed")

local wording = {}

local NUMBERS =
  { one = 1, two = 2, three = 3, four = 4, five = 5, six = 6, seven = 7, eight = 8, nine = 9, ten = 10 }
-- translate: none
local UNITS = printed.set({ "round minute hour day" })
-- translate: none
local BECOMING = { "be", "become", "becomes", "is", "fall", "falls", "knocked", "has the", "have the" }

---@param word string
---@return integer?
function wording.number(word)
  return NUMBERS[word] or tonumber(word:match("^[1-9]%d?$") or "") --[[@as integer?]]
end

---@param text string
---@return string[]
function wording.sentences(text)
  return printed.list((text:gsub("ft%.", "ft")), "%.")
end

--- Damage at the very start of a text, such as `7 (2d4 + 2) slashing damage` or `1 piercing damage`.
---@param text string
---@return string? dice
---@return string rest
function wording.damage(text)
  local amount, rest = text:match("^ ?%d* ?%(([%dd +-]+)%)(.*)$")
  if amount == nil then
    amount, rest = text:match("^ ?(%d[%dd +-]*)(.*)$")
  end
  local kind, after = (rest or ""):match("^ ?(%a+) damage(.*)$")
  local dice, flat = (amount or ""):gsub(" ", ""):match("^([1-9]%d?d[1-9]%d?%d?)([+-]?%d?%d?%d?)$")
  dice = dice or (amount or ""):match("^(%d%d?%d?) ?$")
  if
    not (dice and kind and damage_types.family(damage_types.read(kind)[1] or ""))
    or flat and flat:find("^[+-]$")
  then
    return nil, text
  end
  return string.format("%s[%s]%s", dice, kind, flat or ""), after
end

--- The damage that follows with `plus` or `and`. What holds only sometimes is left in the rest.
---@param text string
---@return string[] dice
---@return string rest
function wording.more_damage(text)
  local found = {}
  while true do
    local dice, rest = wording.damage(text:match("^,? plus (.*)$") or text:match("^,? and (%d.*)$") or "")
    if dice == nil or rest:find("^ if ") or rest:find("^ when ") or rest:find("^ while ") then
      return found, text
    end
    table.insert(found, dice)
    text = rest
  end
end

--- The first condition that a sentence puts on somebody.
---@param sentence string
---@return string?
function wording.condition(sentence)
  local found, earliest = nil, math.huge
  for _, verb in ipairs(BECOMING) do
    for at, word in sentence:gsub("magically ", ""):gmatch("()%f[%a]" .. verb .. " (%a+)") do
      local key = at < earliest
        and (word:find("ed$") or word == "prone" or word == "unconscious")
        and figures.condition(word)
      if key then
        found, earliest = "srd5:" .. key, at --[[@as integer]]
      end
    end
  end
  return found
end

---@param sentence string
---@return string?
function wording.duration(sentence)
  local amount, unit = sentence:match("for (%d[%dd]*) (%a-)s?%f[%A]")
  local edge, whose = sentence:match("until the (%a+) of (.-) next turn")
  if UNITS[unit] then
    return string.format(amount == "1" and "%s %s" or "%s %ss", amount, unit)
  elseif edge == "start" or edge == "end" then
    local is_own = whose == "its" or whose == "the target's" or whose == "the creature's"
    return string.format("until %s of %s", edge, is_own and "target" or "source")
  end
end

--- The save that a text calls for, and the sentence that says what a failure brings.
---@param text string
---@return string? save
---@return string failure
local function save_of(text)
  local dc, ability, rest = text:match("dc (%d%d?) (%a+) saving throw(.*)$")
  if dc == nil then
    ability, dc, rest = text:match("(%a+) saving throw: dc (%d%d?)(.*)$")
  end
  local key = ability and damage_types.read(ability)[1]
  if key == nil or damage_types.family(key) ~= "score" then
    return nil, ""
  end
  local sentences = wording.sentences(rest)
  local failure = rest:match("failure: ([^.]*)") or rest:find("^[^.]") and sentences[1] or ""
  for position = 1, math.min(#sentences, 2) do
    local is_told = sentences[position]:find("^on a fail")
    failure = is_told
        and not failure:find("%f[%a]or%f[%A]")
        and not failure:find("damage")
        and sentences[position]
      or failure
  end
  return string.format("%s %s", key, dc), failure
end

--- What a saving throw in the text stands against, if that is damage or a condition.
---@param text string
---@return Power?
function wording.threat(text)
  local save, failure = save_of(text)
  local at = failure:find("%d+ %(%d+d") or failure:find("%d+ %a+ damage")
  -- Damage that comes each turn, or by the foot fallen, is not that of the failure.
  local is_direct = at and not failure:find("at the start of") and not failure:find("for every")
  local dice, rest = wording.damage(is_direct and failure:sub(at or 1) or "")
  local effect = not failure:find("by %d or more") and wording.condition(failure) or nil
  if save == nil or not (dice or effect) then
    return nil
  end
  local is_halved = dice and (text:find("half as much") or text:find("half damage") or text:find("half the"))
  local repeats = effect and text:find("repeats? the sav[%a ]+ at the end of each")
  return {
    name = "",
    damage = dice and table.concat({ dice, table.unpack((wording.more_damage(rest))) }, "+"),
    save = save .. (is_halved and " half" or ""),
    ends = repeats and save or nil,
    effect = effect,
    duration = effect
        and (wording.duration(failure) or repeats and text:find("after 1 minute") and "1 minute")
      or nil,
  }
end

return wording
