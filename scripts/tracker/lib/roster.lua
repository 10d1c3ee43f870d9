-- The characters at a table: making them, their class, and what they belong to.
local roster = {}

local LONGEST_WORD = 32
-- translate: all
local PROFILE = { "class", "party", "group", "encounter" }

---@class Profile
---@field class? string
---@field party? string
---@field group? string Those of one share an initiative and a turn.
---@field encounter? string The one that it is prepared for. Until that begins, it stays out of fights.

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
  local data = character.data
  return { class = data.class, party = data.party, group = data.group, encounter = data.encounter }
end

--- Changes what the profile gives. The word `none` takes one away.
---@param character Character
---@param profile Profile
function roster.describe(character, profile)
  for _, key in ipairs(PROFILE) do
    local word = profile[key]
    if word then
      if (utf8.len(word) or math.huge) > LONGEST_WORD or word:find(",", 1, true) then
        game.refuse(
          "A {key} has at most {most} characters, and no comma.",
          { key = game.term(key), most = LONGEST_WORD }
        )
      end
      if key == "group" and game.means(word, "yes") then
        game.refuse("A group has a name, as in group=Goblins.")
      end
      character.data[key] = not game.means(word, "none") and word or nil
    end
  end
end

--- Takes the keys of a profile out of a command's pairs.
---@param given Values
---@return Profile
function roster.take_profile(given)
  local profile = {}
  for _, key in ipairs(PROFILE) do
    profile[key], given[key] = given[key] and tostring(given[key]), nil
  end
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

--- The living whose party, group or encounter has this name.
---@param name string
---@param key "party"|"group"|"encounter"
---@return Character[]
function roster.called(name, key)
  local members, wanted = {}, game.fold(name)
  for _, character in ipairs(game.place():characters()) do
    local own = character.data[key]
    if own and game.fold(own) == wanted then
      table.insert(members, character)
    end
  end
  return members
end

--- The living members of a party.
---@param name string
---@return Character[]
function roster.party(name)
  return roster.called(name, "party")
end

--- Those of a list who are not prepared for a later encounter.
---@param characters Character[]
---@return Character[]
function roster.present(characters)
  local present = {}
  for _, character in ipairs(characters) do
    present[#present + 1] = character.data.encounter == nil and character or nil
  end
  return present
end

--- Its encounter has come. It shows itself, unless it was hidden on purpose.
---@param character Character
function roster.bring_on(character)
  if character.data.encounter or character.data.is_offstage then
    character.hidden = character.hidden and not character.data.is_offstage
    character.data.encounter, character.data.is_offstage = nil, nil
  end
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
  local is_offstage = not player
    and not game.means(newcomer.encounter or "none", "none")
    and newcomer.hidden == nil
  local character = ctx.place:spawn({
    name = name,
    hp = newcomer.hp,
    stats = stats,
    player = player or nil,
    keeper = not player and ctx.player or nil,
    hidden = newcomer.hidden or is_offstage,
  })
  character.data.is_offstage = is_offstage or nil
  roster.describe(character, newcomer)
  return character
end

return roster
