-- A list of named things that a character keeps, such as its counters or its powers.
local fight = require("tracker.lib.fight")
local permissions = require("tracker.lib.permissions")
local words = require("tracker.lib.words")

local MOST_ENTRIES = 60

---@class Entries
---@field key string Where in `data` they are kept.
---@field missing string The refusal when a character has none of that name.
local Entries = {}
Entries.__index = Entries

---@param character Character
---@return any[]
function Entries:all(character)
  return character.data[self.key] or {}
end

---@param character Character
---@param name string
---@return any?
---@return integer? position
function Entries:get(character, name)
  for position, entry in ipairs(self:all(character)) do
    if game.fold(entry.name) == game.fold(name) then
      return entry, position
    end
  end
end

--- Replaces the entry of that name, or adds one. Nil removes it.
---@param character Character
---@param name string
---@param entry table?
function Entries:put(character, name, entry)
  local list = table.clone(self:all(character))
  local _, position = self:get(character, name)
  if entry then
    list[position or #list + 1] = entry
  elseif position then
    table.remove(list, position)
  end
  if #list > MOST_ENTRIES then
    game.refuse("{name} has room for {most} of those.", { name = character, most = MOST_ENTRIES })
  end
  character.data[self.key] = #list > 0 and list or nil
end

--- The entry that a typed name means, or a refusal.
---@param character Character
---@param typed string
---@return any
function Entries:required(character, typed)
  local all = self:all(character)
  return words.find(all, typed)
    or game.refuse(self.missing, { owner = character, typed = typed, hint = words.hint(all, typed) })
end

---@param ctx Context
---@return Character[]
local function controlled(ctx)
  return ctx.is_gm and ctx.place:characters() or ctx.player:characters()
end

--- An argument's `choices`: the names that the caller could mean.
---@return fun(ctx: Context): string[]
function Entries:choices()
  return function(ctx)
    local names, seen = {}, {}
    for _, character in ipairs(controlled(ctx)) do
      for _, entry in ipairs(self:all(character)) do
        names[#names + 1] = not seen[game.fold(entry.name)] and entry.name or nil
        seen[game.fold(entry.name)] = true
      end
    end
    return names
  end
end

--- Whose entry is meant: that of the one named, or of whoever is acting, or else the only one of its name.
---@param ctx Context
---@param named Character?
---@param typed string
---@return Character
function Entries:owner(ctx, named, typed)
  local usual = permissions.source(ctx, named) or ctx.character
  if named or usual and words.find(self:all(usual), typed) then
    return usual --[[@as Character]]
  end
  local owners = {}
  for _, character in ipairs(controlled(ctx)) do
    owners[#owners + 1] = words.find(self:all(character), typed) and character or nil
  end
  if #owners > 1 then
    game.refuse("Several have {typed}. Say whose it is with: by NAME", { typed = typed })
  end
  return owners[1] or usual or fight.acting() or game.refuse('Nobody has "{typed}".', { typed = typed })
end

---@param key string
---@param missing string A template with `owner`, `typed` and `hint`.
---@return Entries
return function(key, missing)
  return setmetatable({ key = key, missing = missing }, Entries)
end
