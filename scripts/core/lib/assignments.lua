-- Reads the NAME=VALUE pairs of a command.
local assignments = {}

---@param map Values
---@return string[]
local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    table.insert(keys, key)
  end
  table.sort(keys)
  return keys
end

---@param name string
---@param value any
---@return number
local function number(name, value)
  if type(value) ~= "number" then
    game.refuse('{name} must be a number, and "{value}" is not one.', { name = name, value = value })
  end
  return value
end

--- Base stats by id, and HP if it is among the pairs.
---@param ctx Context
---@param given Values
---@return table<string, number> stats
---@return integer? hp
function assignments.stats(ctx, given)
  local stats, hp = {}, nil
  for _, name in ipairs(sorted_keys(given)) do
    if name == "hp" then
      hp = math.floor(number(name, given[name]))
    else
      stats[ctx:read("stat", name).id] = number(name, given[name])
    end
  end
  if (stats["core:max_hp"] or 1) < 1 then
    game.refuse("max_hp must be at least 1.")
  end
  return stats, hp
end

--- Takes `count` out of the pairs. Without it, one is meant.
---@param given Values
---@return integer
function assignments.take_count(given)
  local key = "count"
  for _, name in ipairs(sorted_keys(given)) do
    key = given[key] == nil and game.means(name, "count") and name or key
  end
  local count = number(key, given[key] or 1)
  if count < 1 or count % 1 ~= 0 then
    game.refuse("count must be a whole number, and at least 1.")
  end
  given[key] = nil
  return count
end

local FLAGS = { ["true"] = true, yes = true, on = true, ["1"] = true }
local NEGATIONS = { ["false"] = true, no = true, off = true, ["0"] = true }

---@param name string
---@param value any
---@param default any
---@return any
local function like(name, value, default)
  if type(default) == "number" then
    return number(name, value)
  elseif type(default) == "string" then
    return tostring(value)
  elseif type(default) ~= "boolean" then
    game.refuse("{name} cannot be set from chat.", { name = name })
  end
  local typed = tostring(value):lower()
  local word = game.means(typed, { "yes", "on", "no", "off" }) or typed
  if not FLAGS[word] and not NEGATIONS[word] then
    game.refuse("{name} must be yes or no.", { name = name })
  end
  return FLAGS[word] == true
end

--- Fields of a definition, each of the type that its default has.
---@param definition Definition
---@param given Values
---@return Values
function assignments.fields(definition, given)
  local declared, fields = sorted_keys(definition.fields), {}
  for _, typed in ipairs(sorted_keys(given)) do
    local name = game.means(typed, declared)
    if name == nil then
      local values = { owner = definition, typed = typed, hint = game.suggestion(typed, declared) }
      game.refuse('{owner} has no field "{typed}".{hint}', values)
    else
      fields[name] = like(name, given[typed], definition.fields[name])
    end
  end
  return fields
end

return assignments
