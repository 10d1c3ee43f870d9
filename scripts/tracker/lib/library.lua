-- All that can be spawned by name: the caller's kept sheets, and then the creatures of the bestiaries.
local ruleset = require("tracker.lib.ruleset")
local shelf = require("tracker.lib.shelf")

local library = {}

---@class Listing
---@field name string
---@field about? string Such as its kind and its challenge rating.
---@field creature? Definition Nil for a kept sheet.

--- A kept sheet hides a creature of the same name.
---@param ctx Context
---@return Listing[]
function library.all(ctx)
  local listings, is_kept = {}, {}
  for _, name in ipairs(shelf.names(ctx)) do
    is_kept[name:lower()] = true
    table.insert(listings, { name = name })
  end
  for _, creature in ipairs(game.definitions("creature")) do
    if creature.fields.block and not is_kept[creature.name:lower()] then
      table.insert(listings, { name = creature.name, about = creature.description, creature = creature })
    end
  end
  return listings
end

--- An argument's `choices`.
---@param ctx Context
---@return string[]
function library.names(ctx)
  local names = {}
  for position, listing in ipairs(library.all(ctx)) do
    names[position] = listing.name
  end
  return names
end

---@param listings Listing[]
---@param name string
---@return Listing?
function library.called(listings, name)
  local wanted = game.fold(name)
  for _, listing in ipairs(listings) do
    if game.fold(listing.name) == wanted then
      return listing
    end
  end
end

--- A pattern for each word. A number must be whole, and stays with a `CR` before it.
---@param typed string
---@return string[]
local function patterns_of(typed)
  local patterns = {}
  for word in typed:lower():gsub("%f[%a]cr%s*(%d)", "cr_%1"):gmatch("[%w_/\128-\255]+") do
    table.insert(
      patterns,
      "%f[%w\128-\255]" .. word:gsub("_", " ") .. (word:find("%d$") and "%f[^%w/]" or "")
    )
  end
  return patterns
end

--- Those in which each typed word starts a word, in any order. The shortest names come first.
---@param listings Listing[]
---@param typed string
---@param is_wide boolean Whether to look at their kinds too, and not at their names alone.
---@return Listing[]
function library.search(listings, typed, is_wide)
  local found, patterns = {}, patterns_of(typed)
  for _, listing in ipairs(#patterns > 0 and listings or {}) do
    local text, matches =
      (is_wide and listing.name .. " " .. (listing.about or "") or listing.name):lower(), true
    for _, pattern in ipairs(patterns) do
      matches = matches and text:find(pattern) ~= nil
    end
    found[#found + 1] = matches and listing or nil
  end
  table.sort(found, function(a, b)
    return #a.name < #b.name or #a.name == #b.name and a.name < b.name
  end)
  return found
end

--- The one that is meant beyond doubt: by its name, by that as an index has it, or as the only one with these words.
---@param listings Listing[]
---@param typed string
---@return Listing?
function library.meant(listings, typed)
  local exact = library.called(listings, typed)
  for _, listing in ipairs(exact == nil and listings or {}) do
    local indexed = listing.creature and listing.creature.fields.indexed
    exact = exact or indexed and game.fold(indexed) == game.fold(typed) and listing or nil
  end
  local found = exact and { exact } or library.search(listings, typed, false)
  local whole = {}
  for _, listing in ipairs(#found > 1 and found or {}) do
    -- An Imp Devil is meant ahead of an Imperial Dragon.
    local is_whole = (" " .. listing.name:lower() .. " "):find(" " .. typed:lower() .. " ", 1, true)
    whole[#whole + 1] = is_whole and listing or nil
  end
  return #found == 1 and found[1] or #whole == 1 and whole[1] or nil
end

--- A creature's block is read when it is wanted, so a bestiary of any size loads quickly.
---@param ctx Context
---@param listing Listing
---@return Sheet
---@return Draft?
function library.sheet(ctx, listing)
  if listing.creature == nil then
    return assert(shelf.get(ctx, listing.name))
  end
  local reader = ruleset.current().blocks or game.refuse("This table's rules read no stat blocks.")
  local draft = reader.read(listing.creature.fields.block)
  return draft:finish(), draft
end

--- The sheet of exactly this name.
---@param ctx Context
---@param name string
---@return Sheet?
function library.get(ctx, name)
  local listing = library.called(library.all(ctx), name)
  return listing and (library.sheet(ctx, listing))
end

--- What bestiaries that lack their data have to say. A handler of `tracker:browsing` adds to the list.
---@return Text[]
function library.advice()
  local advice = {}
  game.emit("tracker:browsing", advice)
  return advice
end

return library
