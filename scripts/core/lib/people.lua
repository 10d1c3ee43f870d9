-- For commands that name a player, or address one.
local people = {}

--- Refuses for a character that nobody plays.
---@param person Person
---@return string
function people.user(person)
  if person.user == nil then
    game.refuse("Nobody plays {name}.", person)
  end
  return person.user --[[@as string]]
end

--- What a button holds for them.
---@param person Person
---@return Character|Player|string?
function people.reference(person)
  return person.character or person.player or person.user
end

--- For staff: the character, the player and the id, as far as there are any.
---@param person Person
---@return Text
function people.label(person)
  local values = { character = person.character, player = person.player, user = person.user }
  if person.player and person.character then
    return game.text("{character} ({player}, {user})", values)
  end
  return game.text(person.player and "{player} ({user})" or person.user and "{user}" or "{character}", values)
end

--- For a command that has words for another player, though it is not of the kind `speech`.
---@param listener Player
---@param speaker Player
---@return boolean
function people.ignores(listener, speaker)
  return table.find(game.account(listener.user).ignores, speaker.user) ~= nil
end

--- The same, for a mute.
---@param ctx Context
function people.check_not_muted(ctx)
  if game.account(ctx.player.user).mute and not ctx.is_admin then
    game.refuse("You are muted.")
  end
end

return people
