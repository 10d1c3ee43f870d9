-- What a survivor sees. A screen is text and message options, ready for `reply` or `tell`.
local buttons = require("wasteland.lib.buttons")
local effects = require("core.lib.effects")
local fights = require("wasteland.lib.fights")
local goals = require("wasteland.lib.goals")
local ground = require("wasteland.lib.ground")
local health = require("core.lib.health")
local lists = require("core.lib.lists")
local places = require("wasteland.lib.places")
local statuses = require("wasteland.lib.statuses")

local screens = {}

local MOST_LISTED = 12

--- Adds a line that lists the first few of something, unless there are none.
---@generic T
---@param lines Text[]
---@param template string
---@param list T[]
---@param label fun(element: T): Text
---@param total? integer Where `list` has only the first.
local function add_list(lines, template, list, label, total)
  local labels = {}
  for position = 1, math.min(#list, MOST_LISTED) do
    labels[position] = label(list[position])
  end
  if #labels > 0 then
    table.insert(lines, game.text(template, { list = lists.with_rest(labels, total or #list) }))
  end
end

---@param character Character
---@return string
local function icon_of(character)
  return character.definition and character.definition.icon or "🧍"
end

---@param character Character
---@return Text
local function name_tag(character)
  local template = "{icon} {name}"
  if character:has_tag("downed") then
    template = "{icon} {name} (down)"
  elseif character.encounter then
    template = "{icon} {name} (fighting)"
  elseif character:has("asleep") then
    template = "💤 {name}"
  end
  return game.text(template, { icon = icon_of(character), name = character })
end

--- HP and stamina.
---@param character Character
---@return Text
function screens.gauges(character)
  local values = {
    health = health.numbers(character),
    stamina = character:stat("stamina"),
    full = character:capacity("stamina"),
  }
  return game.text("❤️ {health}  ⚡ Stamina {stamina}/{full}", values)
end

--- The gauges, and the statuses under them.
---@param character Character
---@return Text
function screens.vitals(character)
  return game.lines({ screens.gauges(character), statuses.summary(character) })
end

---@param character Character
---@return Text
local function footer(character)
  return game.text(
    "{vitals}\n🎯 Goal: {goal}",
    { vitals = screens.vitals(character), goal = game.term(goals.current(character)) }
  )
end

---@param character Character
---@return Text, MessageOptions
local function place_screen(character)
  local place, definition = character.place, character.place.definition
  local lines = { game.text("**{place}**", { place = places.title(place) }) }
  if definition and definition.description then
    table.insert(lines, game.text("{description}", definition))
  end
  local hazard = places.fields(place).hazard
  if hazard then
    table.insert(lines, places.warning(hazard))
  end
  add_list(lines, "In effect here: {list}", effects.known(place:effects()), effects.label)
  add_list(lines, "In effect everywhere: {list}", effects.known(game.world():effects()), effects.label)
  add_list(lines, "You see: {list}", places.things(place), places.label)
  local company = places.company(character, MOST_LISTED)
  add_list(lines, "Here: {list}", company, name_tag, places.count_company(character))
  add_list(lines, "On the ground: {list}", place:items(), ground.label)
  add_list(lines, "Exits: {list}", places.exits(place), function(exit)
    return game.text("{name}", exit)
  end)
  table.insert(lines, game.text("\n{footer}", { footer = footer(character) }))
  return game.lines(lines), { buttons = buttons.for_place(character) }
end

---@param character Character
---@param foe Character
---@return Text, MessageOptions
local function fight_screen(character, foe)
  local encounter = character.encounter --[[@as Encounter]]
  local afflicted = statuses.summary(foe)
  local lines = {
    game.text(
      "⚔️ **Round {round}: {name} against {foe}**",
      { round = fights.round(encounter, character), name = character, foe = foe }
    ),
    screens.vitals(character),
    game.text(afflicted and "{icon} {foe}: {health}. {afflicted}" or "{icon} {foe}: {health}", {
      icon = icon_of(foe),
      foe = foe,
      health = health.numbers(foe),
      afflicted = afflicted,
    }),
  }
  local allies = fights.survivors(encounter)
  table.remove(allies, table.find(allies, character))
  lines[#lines + 1] = #allies > 0 and game.text("🤝 With you: {allies}", { allies = allies }) or nil
  if health.word(character) == "near death" then
    table.insert(lines, game.text("🆘 You are near death. Flee, or use something that heals."))
  end
  if fights.is_winding_up(encounter, character) then
    table.insert(lines, game.text("❗ {foe} winds up a heavy blow. Guard to turn it back!", { foe = foe }))
  end
  return game.lines(lines), { buttons = buttons.for_fight(character) }
end

--- The screen for whatever state the character is in, or for having none.
---@param character Character?
---@return Text, MessageOptions
function screens.present(character)
  if character == nil then
    return game.text("You have no character yet. /start makes one."), { buttons = { buttons.START } }
  elseif not character.alive then
    return game.text("{name} is dead. /start begins a new life.", { name = character }),
      { buttons = { buttons.START } }
  elseif character:has_tag("downed") then
    return game.lines({ game.text("You are down, and need help."), game.lines(statuses.details(character)) }),
      { buttons = { buttons.CALL_FOR_HELP, buttons.PROFILE } }
  end
  local foe = fights.opponent(character)
  if foe then
    return fight_screen(character, foe)
  end
  return place_screen(character)
end

---@param character Character
---@return boolean
function screens.is_standing(character)
  return character.alive and not character:has_tag("downed")
end

--- Follows an event with the present screen. One whom it felled has just been told so, and gets none.
---@param character Character
function screens.show(character)
  if screens.is_standing(character) then
    character:tell(screens.present(character))
  end
end

--- For after a small action: the place's buttons, without describing the place again.
---@param character Character
function screens.show_briefly(character)
  if character.encounter or not screens.is_standing(character) then
    return screens.show(character)
  end
  local list = buttons.for_place(character)
  table.insert(list, buttons.LOOK)
  character:tell(footer(character), { buttons = list })
end

--- Refuses the command, and leaves the player a way back to the game.
---@param character Character
---@param template string
---@param values? Values
function screens.refuse(character, template, values)
  game.refuse(template, values or {}, { buttons = { buttons.back(character) } })
end

return screens
