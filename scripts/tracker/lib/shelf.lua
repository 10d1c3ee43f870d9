-- The sheets that a player keeps, which follow them to every table. A command that uses them declares `vault`.
local shelf = {}

---@param name string
---@return string
local function key_of(name)
  return "sheet:" .. game.fold(name)
end

---@param ctx Context
---@param name string
---@return Sheet?
function shelf.get(ctx, name)
  local kept = ctx:kept(key_of(name))
  return kept and kept.sheet
end

--- Replaces the sheet of that name. Nil forgets it.
---@param ctx Context
---@param name string
---@param sheet Sheet?
function shelf.put(ctx, name, sheet)
  ctx:keep(key_of(name), sheet and { name = name, sheet = sheet })
end

---@param ctx Context
---@return string[]
function shelf.names(ctx)
  local names = {}
  for _, key in ipairs(ctx:kept_names()) do
    names[#names + 1] = key:find("^sheet:") and ctx:kept(key).name or nil
  end
  return names
end

return shelf
