-- Printed damage, such as `2d6+3/19-20 plus 1d6 fire and grab`, in the notation of the table.
local damage_types = require("tracker.lib.damage_types")
local printed = require("tracker.lib.import.printed")

local harms = {}

-- translate: none
local FILLERS = printed.set({ "point points of energy hp" })
local SHORTENED =
  { ["elect."] = "electricity", elect = "electricity", elec = "electricity", constituton = "con" }

---@class Harm
---@field dice string[]
---@field flat integer
---@field types string[]
---@field rest string The words that are no type of damage.

--- Nil unless the text starts with dice or a number.
---@param text string
---@return Harm?
function harms.read(text)
  local sum, words = text:lower():match("^%+?(%d[%dd+ -]-)%f[^%dd+-]( ?[^%d+ -].*)$")
  if sum == nil or words:find("^ ?d%d") then
    sum, words = text:lower():match("^%+?(%d[%dd+ -]*)$"), ""
  end
  if sum == nil then
    return nil
  end
  local harm, others = { dice = {}, flat = 0, types = {} }, {}
  for sign, term in sum:gsub(" ", ""):gmatch("([+-]?)([%dd]+)") do
    if term:find("^[1-9]%d?d[1-9]%d?%d?$") and sign ~= "-" then
      table.insert(harm.dice, term)
    elseif term:find("^%d%d?%d?$") then
      harm.flat = harm.flat + tonumber(term) * (sign == "-" and -1 or 1)
    else
      return nil
    end
  end
  for _, word in ipairs(damage_types.read(words)) do
    word = SHORTENED[word] or word
    if damage_types.family(word) then
      table.insert(harm.types, word)
    elseif not FILLERS[word] then
      table.insert(others, word)
    end
  end
  harm.rest = table.concat(others, " ")
  return harm
end

--- Whether it is of this family of types.
---@param harm Harm
---@param family string
---@return boolean
function harms.is(harm, family)
  for _, word in ipairs(harm.types) do
    if damage_types.family(word) == family then
      return word ~= "drain"
    end
  end
  return false
end

--- As dice that can be rolled, such as `1d6[fire]+2`.
---@param harm Harm
---@param usual_types? string For one that names none.
---@return string
function harms.dice(harm, usual_types)
  local types = #harm.types > 0 and table.concat(harm.types, " ") or usual_types or ""
  local label = types ~= "" and string.format("[%s]", types) or ""
  if #harm.dice == 0 then
    return harm.flat .. label
  end
  return table.concat(harm.dice, label .. "+")
    .. label
    .. (harm.flat ~= 0 and string.format("%+d", harm.flat) or "")
end

--- The things that a hit does, one by one.
---@param text string
---@return string[]
function harms.pieces(text)
  local parted = text:gsub("%f[%a]plus%f[%A]", ","):gsub("%f[%a]and%f[%A]", ",")
  -- In `1d8+4+1d6 fire`, only the last dice are fire.
  return printed.list((parted:gsub("(%d) ?%+ ?(%d+d%d+ %a)", "%1, %2")))
end

--- The dice of all the pieces that are nothing but damage, and the other pieces.
---@param pieces string[]
---@param usual_types? string
---@return string dice
---@return string[] others
function harms.sum(pieces, usual_types)
  local dice, others = {}, {}
  for _, piece in ipairs(pieces) do
    local harm = harms.read(piece)
    if harm and harm.rest == "" and (harms.is(harm, "score") or not table.find(harm.types, "drain")) then
      table.insert(dice, harms.dice(harm, usual_types))
    else
      table.insert(others, piece)
    end
  end
  return table.concat(dice, "+"), others
end

return harms
