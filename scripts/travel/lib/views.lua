-- What a traveller sees. A view is text and message options, ready for `reply`, `tell` or `game.refuse`.
local lists = require("core.lib.lists")
local surroundings = require("core.lib.surroundings")

local views = {}

local MOST_NAMED, MOST_EXITS = 12, 20

---@param place PlaceInstance
---@return Text, MessageOptions
function views.exits(place)
  local exits, names, buttons = surroundings.exits(place), {}, {}
  for position = 1, math.min(#exits, MOST_EXITS) do
    local exit = exits[position]
    names[position] = exit
    buttons[position] = { label = exit.label, command = "move", args = { place = exit } }
  end
  local template = #exits > 0 and "Exits: {exits}" or "No road leads away from here."
  return game.text(template, { exits = lists.with_rest(names, #exits) }), { buttons = buttons }
end

--- A handler of `travel:describing` gets the character, these lines and these buttons, and may add its own.
---@param character Character
---@return Text, MessageOptions
function views.place(character)
  local place, definition = character.place, character.place.definition
  local lines = { game.text("**{label}**", definition or { label = place }) }
  if definition and definition.description then
    table.insert(lines, game.text("{description}", definition))
  end
  local company = surroundings.company(character, MOST_NAMED)
  if #company > 0 then
    lists.with_rest(company, surroundings.count_company(character))
    table.insert(lines, game.text("Here: {company}", { company = company }))
  end
  local exits, options = views.exits(place)
  table.insert(lines, exits)
  game.emit("travel:describing", character, lines, options.buttons)
  return game.lines(lines), options
end

return views
