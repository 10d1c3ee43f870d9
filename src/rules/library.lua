-- The standard library that packs get: an allow-list, with caps on the calls
-- that could run for long without reaching the step counter.

---@type integer, integer
local max_string, max_range = ...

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
  "assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen rawset "
    .. "select setmetatable tonumber tostring type unpack xpcall"
)
safe.math = pick(
  math,
  "abs acos asin atan atan2 ceil clamp cos deg exp floor fmod huge log log10 "
    .. "max min modf pi pow rad round sign sin sqrt tan"
)
safe.string = pick(string, "byte char format len lower reverse sub upper")
safe.table = pick(table, "clear clone concat find freeze insert isfrozen maxn pack remove unpack")
safe.utf8 = pick(utf8, "char charpattern codepoint codes len offset")

for name, search in pairs(pick(string, "find gmatch gsub match split")) do
  ---@param subject string
  safe.string[name] = function(subject, ...)
    if type(subject) == "string" and #subject > max_string then
      error(string.format("string.%s takes at most %d bytes", name, max_string), 2)
    end
    return search(subject, ...)
  end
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
