-- The characters at a table: making them, and their class and party.
local roster = {}

local LONGEST_WORD = 32

---@class Profile
---@field class? string
---@field party? string

---@class Newcomer: Profile
---@field stats? table<string, number> Base stats by id.
---@field hp? integer Sets `max_hp` too, unless that is among the stats.
---@field player? Player|false By default the caller, unless that is a GM. False makes a creature.
---@field hidden? boolean

--- Everyone at the table, the dead too, oldest first.
---@return Character[]
function roster.all()
  local place = game.place()
  local characters = place:characters()
  for _, character in ipairs(place:dead()) do
    table.insert(characters, character)
  end
  table.sort(characters, function(a, b)
    return a.id < b.id
  end)
  return characters
end

---@param character Character
---@return Profile
function roster.profile(character)
  return { class = character.data.class, party = character.data.party }
end

--- Changes what the profile gives. The word `none` takes a class or a party away.
---@param character Character
---@param profile Profile
function roster.describe(character, profile)
  for _, key in ipairs({ "class", "party" }) do
    local word = profile[key]
    if word then
      if (utf8.len(word) or math.huge) > LONGEST_WORD or word:find(",", 1, true) then
        game.refuse(
          "A {key} has at most {most} characters, and no comma.",
          { key = key, most = LONGEST_WORD }
        )
      end
      character.data[key] = word:lower() ~= "none" and word or nil
    end
  end
end

--- Takes `class` and `party` out of a command's pairs, which leaves the stats.
---@param given Values
---@return Profile
function roster.take_profile(given)
  local profile =
    { class = given.class and tostring(given.class), party = given.party and tostring(given.party) }
  given.class, given.party = nil, nil
  return profile
end

--- Those of a list whom players may know of.
---@param characters Character[]
---@return Character[]
function roster.visible(characters)
  local visible = {}
  for _, character in ipairs(characters) do
    if not character.hidden then
      table.insert(visible, character)
    end
  end
  return visible
end

--- Whether it is a creature that is dead or has no HP left. A player's character never is.
---@param character Character
---@return boolean
function roster.is_defeated(character)
  return character.player == nil and (not character.alive or character.hp <= 0)
end

--- The living members of a party.
---@param name string
---@return Character[]
function roster.party(name)
  local members, wanted = {}, game.fold(name)
  for _, character in ipairs(game.place():characters()) do
    local party = character.data.party
    if party and game.fold(party) == wanted then
      table.insert(members, character)
    end
  end
  return members
end

--- Makes a player's own character, or for a GM a creature. Refuses a name that is taken.
---@param ctx Context
---@param name string
---@param newcomer? Newcomer
---@return Character
function roster.create(ctx, name, newcomer)
  newcomer = newcomer or {}
  local namesake = ctx.place:find(name)
  if namesake then
    game.refuse("There is already a {name} here. Choose another name.", { name = namesake })
  end
  local stats = { ["core:max_hp"] = newcomer.hp }
  for id, value in pairs(newcomer.stats or {}) do
    stats[id == "max_hp" and "core:max_hp" or id] = value
  end
  if (stats["core:max_hp"] or 1) < 1 then
    game.refuse("hp must be at least 1, unless max_hp is given too.")
  end
  local player = newcomer.player
  if player == nil and not ctx.is_gm then
    player = ctx.player
  end
  local character = ctx.place:spawn({
    name = name,
    hp = newcomer.hp,
    stats = stats,
    player = player or nil,
    keeper = not player and ctx.player or nil,
    hidden = newcomer.hidden,
  })
  roster.describe(character, newcomer)
  return character
end

return roster
