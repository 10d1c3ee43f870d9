-- The standard library that packs get: an allow-list, with caps on the calls
-- that could run for long without reaching the step counter.

---@type integer, integer, integer, table<string, fun(text: string): string>
local max_string, max_pattern_work, max_range, unicode = ...

local string, table = string, table

---@param library table<string, any>
---@param names string
---@return table<string, any>
local function pick(library, names)
  local picked = {}
  for name in string.gmatch(names, "%S+") do
    picked[name] = library[name]
  end
  return picked
end

-- selene: allow(global_usage)
local safe = pick(
  _G,
  "assert error getmetatable next pcall rawequal rawget rawlen rawset "
    .. "select setmetatable tonumber type unpack xpcall"
)
safe.math = pick(
  math,
  "abs acos asin atan atan2 ceil clamp cos deg exp floor fmod huge log log10 "
    .. "max min modf pi pow rad round sign sin sqrt tan"
)
safe.string = pick(string, "byte char len reverse sub")
safe.table = pick(table, "clear clone concat find freeze insert isfrozen maxn pack remove unpack")
safe.utf8 = pick(utf8, "char charpattern codepoint codes len offset")

for name, search in pairs(pick(string, "find gmatch gsub match split")) do
  ---@param subject string
  ---@param pattern string
  safe.string[name] = function(subject, pattern, ...)
    local length = type(subject) == "string" and #subject or 0
    if length > max_string then
      error(string.format("string.%s takes at most %d bytes", name, max_string), 2)
    end
    -- A repeated set is read again for each byte that it matches, with no step in between.
    if type(pattern) == "string" and length * #pattern > max_pattern_work then
      local is_plain = name == "split" or (name == "find" and select(2, ...))
      if not is_plain and string.find(pattern, "[", 1, true) then
        local longest = math.floor(max_pattern_work / length)
        error(string.format("on so long a subject, a pattern has at most %d bytes", longest), 2)
      end
    end
    return search(subject, pattern, ...)
  end
end

for name, convert in pairs(pick(string, "lower upper")) do
  ---@param text string
  safe.string[name] = function(text)
    local converted = convert(text)
    local length = #converted <= max_string and utf8.len(converted)
    -- In what is too long to be a message, or is not UTF-8, only ASCII has a case.
    return length and length < #converted and unicode[name](converted) or converted
  end
end

-- A stored list passes over the handles in it whose records are gone.
for name, iterate in pairs({ ipairs = ipairs, pairs = pairs }) do
  ---@param list table
  safe[name] = function(list)
    local metatable = getmetatable(list)
    if type(metatable) == "table" and rawget(metatable, "__gaps") then
      return metatable.__iter(list)
    end
    return iterate(list)
  end
end

local SHOWN_ENTRIES, SHOWN_DEPTH = 50, 3

--- A value by its contents. Its address would differ from run to run.
---@param value any
---@param depth integer
---@param room { entries: integer }
---@return string
local function show(value, depth, room)
  local text = tostring(value)
  if type(value) == "string" then
    return depth > 0 and string.format("%q", text) or text
  elseif not string.find(text, "^%a+: 0x%x+$") then
    return text
  elseif type(value) ~= "table" then
    return type(value)
  end
  local listed, named = {}, {}
  for key, entry in next, value do
    if room.entries == 0 or depth == SHOWN_DEPTH then
      table.insert(named, "…")
      break
    end
    room.entries = room.entries - 1
    local shown = show(entry, depth + 1, room)
    if key == #listed + 1 then
      table.insert(listed, shown)
    else
      local is_name = type(key) == "string" and string.find(key, "^[%a_][%w_]*$")
      table.insert(named, (is_name and key or "[" .. show(key, depth + 1, room) .. "]") .. " = " .. shown)
    end
  end
  table.sort(named)
  table.move(named, 1, #named, #listed + 1, listed)
  return #listed == 0 and "{}" or "{ " .. table.concat(listed, ", ") .. " }"
end

---@param value any
---@return string
function safe.tostring(value)
  local has_address = type(value) == "table" or type(value) == "function" or type(value) == "userdata"
  return has_address and show(value, 0, { entries = SHOWN_ENTRIES }) or tostring(value)
end

--- Luau's `%*`, which its backtick strings compile to, takes any value as `tostring` does.
---@param template string
---@return string
function safe.string.format(template, ...)
  if type(template) ~= "string" or not string.find(template, "%*", 1, true) then
    return string.format(template, ...)
  end
  local values = table.pack(...)
  for position = 1, values.n do
    if type(values[position]) ~= "number" then
      values[position] = safe.tostring(values[position])
    end
  end
  return string.format(template, table.unpack(values, 1, values.n))
end

---@param piece string
---@param times integer
---@return string
function safe.string.rep(piece, times)
  if math.max(#tostring(piece), 1) * times > max_string * 16 then
    error(string.format("string.rep makes at most %d bytes", max_string * 16), 2)
  end
  return string.rep(piece, times)
end

---@param from table
---@param first integer
---@param last integer
---@return table
function safe.table.move(from, first, last, ...)
  -- Written so that NaN, which the library would turn into some integer, fails too.
  local is_small = last - first < max_range and math.abs(first) < 2 ^ 30 and math.abs(last) < 2 ^ 30
  if not is_small then
    error(string.format("table.move takes at most %d elements", max_range), 2)
  end
  return table.move(from, first, last, ...)
end

---@param a any
---@param b any
---@return boolean
local function less(a, b)
  return a < b
end

-- Comparing in Lua counts as steps, which the built-in comparison would not.
---@param list any[]
---@param before? fun(a: any, b: any): boolean
function safe.table.sort(list, before)
  table.sort(list, function(a, b)
    return (before or less)(a, b)
  end)
end

-- selene: allow(incorrect_standard_library_use)
local strings = getmetatable("")
strings.__index = safe.string
table.freeze(strings)

return safe
