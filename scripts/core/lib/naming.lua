-- The names that a player may choose.
local forbidden = require("core.lib.forbidden")

local naming = {}

-- The first may be no word of a name, and the second not the whole of one.
-- translate: keywords
local TITLES = { "admin", "administrator", "gm", "mod", "moderator" }
-- translate: keywords
local ROLES = { "announcement", "owner", "staff", "system" }
-- translate: keywords
local PRONOUNS = { "you" }
-- In capitals, this one has other look-alikes.
-- translate: none
local CAPITALS = { "ADMIN" }

--- Whether a text looks like one of some others.
---@param text string
---@param others string[]
---@return boolean
function naming.looks_like(text, others)
  local own = game.skeletons(text)
  for _, other in ipairs(others) do
    for _, skeleton in ipairs(game.skeletons(other)) do
      if table.find(own, skeleton) then
        return true
      end
    end
  end
  return false
end

--- Whether a text looks like one of some words, or is one of them in the caller's language.
---@param text string
---@param words string[]
---@return boolean
local function passes_for(text, words)
  return naming.looks_like(text, words) or game.means(text, words) ~= nil
end

---@param text string
---@return boolean
local function is_title(text)
  return passes_for(text, TITLES) or naming.looks_like(text, CAPITALS)
end

---@param name string
---@return boolean
local function claims_rank(name)
  for word in name:gmatch("[^%s%p%d]+") do
    if is_title(word) then
      return true
    end
  end
  return is_title(name) or passes_for(name, ROLES)
end

--- Refuses a name that would mislead or offend.
---@param ctx Context
---@param name string
function naming.check(ctx, name)
  ctx:check_name(name)
  -- A name can also hide a word by its capitals, or by what it puts between the letters.
  local readings = { name:gsub("(%l)(%u)", "%1 %2"):gsub("%d+", " "), name, (name:gsub("[%s%p]", "")) }
  local choice = { name = name }
  if forbidden.is_in(table.concat(readings, " ")) then
    game.refuse("That name has a word that is not allowed here. Choose another.")
  elseif name:find("^%a+:%d+$") or passes_for(name, PRONOUNS) then
    game.refuse("{name} would be taken for somebody else. Choose another name.", choice)
  elseif claims_rank(name) and not ctx.is_moderator then
    game.refuse("{name} sounds like somebody on the staff. Choose another name.", choice)
  end
  game.emit("core:naming", choice)
  if choice.refusal then
    game.refuse(choice.refusal)
  end
end

return naming
