local health = require("core.lib.health")
local revival = require("core.lib.revival")
local staff = require("core.lib.staff")

--- The character that was named, or for one who lives their player's last that died.
---@param person Person
---@return Character
local function the_dead(person)
  local found = person.character and not person.character.alive and person.character
  for _, own in ipairs(not found and person.player and person.player:characters() or {}) do
    found = not own.alive and own or found
  end
  if not found then
    local template = person.character and "{name} is alive. For another of that name, give their player."
    game.refuse(template or "{name} has no character.", person)
  end
  return found --[[@as Character]]
end

--- A player has one life at a time, so a new one makes way, and hands over its things.
---@param heir Character
---@param character Character
---@param is_confirmed boolean?
local function retire(heir, character, is_confirmed)
  local values = { heir = heir, name = character }
  if not is_confirmed then
    local label = game.text("Delete {heir}, restore {name}", values)
    game.refuse(
      "The player has begun a new life as {heir}. To restore {name}, that one is deleted, and hands over its things.",
      values,
      { buttons = { { label = label, command = "restore", args = { name = character, replace = true } } } }
    )
  end
  for _, item in ipairs(heir:items()) do
    item:move(character)
  end
  heir:delete()
end

return staff.command({
  description = "Bring a character back as it was before its death",
  who = "admin",
  world = "shared",
  args = {
    { name = "name", type = "person" },
    { name = "replace", type = "flag", description = "Deletes a life that the player has begun since" },
  },
  run = function(ctx, args)
    local character, mark = the_dead(args.name), game.mark()
    local heir = character.player and character.player.character
    if heir and heir.alive then
      retire(heir, character, args.replace)
    end
    local missing = revival.restore(character)
    local values =
      { name = character, place = character.place, health = health.numbers(character), missing = missing }
    local lines = { game.text("💫 **{name}** is back, at {place} ({health}).", values) }
    lines[2] = #missing > 0 and game.text("Taken by others, or gone: {missing}.", values) or nil
    ctx:reply(game.lines(lines), { at = mark })
    staff.tell(ctx, character.player, game.lines(lines), mark)
    character.place:announce(
      "💫 **{name}** is back from the dead.",
      values,
      { except = { character, ctx.character } }
    )
  end,
})
