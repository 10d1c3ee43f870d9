local afflictions = require("wasteland.lib.afflictions")
local buttons = require("wasteland.lib.buttons")
local fights = require("wasteland.lib.fights")
local places = require("wasteland.lib.places")
local screens = require("wasteland.lib.screens")
local wildlife = require("wasteland.lib.wildlife")

---@param character Character
---@return Text, MessageOptions
local function travel_menu(character)
  local lines =
    { game.text("🧭 Where to? It takes {cost} stamina.", { cost = character:stat("move_cost") }) }
  local list = {}
  for _, exit in ipairs(places.exits(character.place)) do
    local hazard = exit.fields.hazard
    local note = hazard and places.warning(hazard) or game.term(exit.description or "")
    table.insert(lines, game.text("{place}: {note}", { place = game.term(exit.label), note = note }))
    table.insert(list, { label = exit.label, command = "move", args = { place = exit } })
  end
  table.insert(lines, game.text("\n{vitals}", { vitals = screens.vitals(character) }))
  table.insert(list, buttons.MAP)
  table.insert(list, buttons.LOOK)
  return game.lines(lines), { buttons = list }
end

---@param character Character
---@param destination Definition
local function check_way(character, destination)
  if places.leads_to(character.place, destination) then
    return
  end
  local menu, options = travel_menu(character)
  local is_here = destination == character.place.definition
  local template = is_here and "You are at {place} already.\n{menu}"
    or "No road leads to {place} from here.\n{menu}"
  game.refuse(template, { place = destination, menu = menu }, options)
end

---@type Command
return {
  description = "Travel to a neighbouring place, or list them",
  section = "Getting around",
  who = "characters",
  args = {
    {
      name = "place",
      type = "place",
      optional = true,
      choices = function(ctx)
        return places.exits(ctx.place)
      end,
    },
  },
  run = function(ctx, args)
    local character = ctx.character
    if args.place == nil then
      return ctx:reply(travel_menu(character))
    end
    check_way(character, args.place)
    character:pay("stamina", character:stat("move_cost"))

    local destination = game.place(args.place)
    character:move(destination)
    ctx:reply("🚶 You travel to {place}.", args)
    afflictions.risk(character, places.fields(destination).hazard)
    local foe = screens.is_standing(character) and wildlife.waylayer(character)
    if foe then
      local about = game.term(foe.definition.description or "")
      ctx:reply("❗ **{foe}** waylays you! {about}", { foe = foe, about = about })
      fights.begin(character, foe)
    end
    screens.show(character)
  end,
}
