-- Text that grows with a spell's level. What stands in braces is a sum, as in `{2+level/6 max 5}`,
-- or steps, as in `{10, 20 at 7, 30 at 11}`. Steps go by `level`, unless they start like `{hp: …}`.
local scaling = {}

---@param word string
---@param known Values
---@return number
local function number_of(word, known)
  return tonumber(word)
    or tonumber(known[word] or "")
    or error(string.format('"%s" is neither a number nor one of level, mod and hp', word), 0)
end

--- Each division rounds down, as in both games.
---@param text string
---@param known Values
---@return integer
local function sum(text, known)
  local total = 0
  for sign, term in text:gsub("%s", ""):gmatch("([+-]?)([^+-]+)") do
    local product = 1
    for operator, word in term:gmatch("([*/]?)([^*/]+)") do
      local factor = number_of(word, known)
      product = operator == "/" and math.floor(product / factor) or product * factor
    end
    total = total + (sign == "-" and -product or product)
  end
  return total
end

---@param text string
---@param known Values
---@return string
local function step(text, known)
  local measure, steps = text:match("^([%a_]+):(.*)$")
  local height, reached = number_of(measure or "level", known), ""
  for entry in (steps or text):gmatch("[^,%s][^,]*") do
    local value, from = entry:match("^(.-) at (%d+)$")
    reached = (from == nil or height >= tonumber(from)) and (value or entry) or reached
  end
  return reached
end

--- Works out all that stands in braces.
---@param text string|number
---@param known Values `level`, `mod`, `form`, and for a duration the target's `hp`.
---@return string
function scaling.fill(text, known)
  return (
    tostring(text):gsub("{(.-)}", function(inner)
      if inner == "form" then
        return known.form
      elseif inner:find(",") then
        return step(inner, known)
      end
      local least, most = tonumber(inner:match(" min (%d+)") or ""), tonumber(inner:match(" max (%d+)") or "")
      local total = sum((inner:gsub(" m[ia][nx] %d+", "")), known)
      return tostring(math.clamp(total, least or -math.huge, most or math.huge))
    end)
  )
end

--- Stands in for `game.roll` while a file loads.
---@param dice string
---@return integer
function scaling.average(dice)
  local plain = dice:gsub("(%d+)d(%d+)", function(count, sides)
    return tostring(math.floor(tonumber(count) * (tonumber(sides) + 1) / 2))
  end)
  return sum(plain, {})
end

--- A duration that may start with dice, as in `1d4+1 rounds`. Nil if it comes to no time at all.
---@param text string
---@param roll? fun(dice: string): integer By default, `game.roll`.
---@return string?
function scaling.length(text, roll)
  local amount, unit = text:match("^([%dd+*]-%d)%s*(%a+)$")
  if amount == nil then
    return text
  end
  local count = tonumber(amount) or (roll or game.roll)(amount)
  return count > 0 and string.format("%d %s", count, unit) or nil
end

--- Parts an effect from its duration, as in `shaken for 1 round`.
---@param text string
---@return string effect
---@return string? duration
function scaling.timed(text)
  local effect, duration = text:match("^(.-) for (.+)$")
  return effect or text, duration
end

--- The values of an effect's fields. `7 or roll 1d8+{level}` is 7 where nothing is rolled.
---@param written table<string, string>
---@param known Values
---@param roll? fun(dice: string): integer
---@return Values
function scaling.fields(written, known, roll)
  local names, fields = {}, {}
  for name in pairs(written) do
    table.insert(names, name)
  end
  -- So that the dice come in one order.
  table.sort(names)
  for _, name in ipairs(names) do
    local text = scaling.fill(written[name], known)
    local usual, dice = text:match("^(%d+) or roll (.+)$")
    if text == "yes" or text == "no" then
      fields[name] = text == "yes"
    else
      fields[name] = dice and roll and roll(dice) or tonumber(usual or text) or text
    end
  end
  return fields
end

return scaling
