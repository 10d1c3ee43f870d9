-- The buttons of the screens. Whatever a survivor can usefully do now has one.
local duels = require("wasteland.lib.duels")
local fights = require("wasteland.lib.fights")
local ground = require("wasteland.lib.ground")
local perks = require("wasteland.lib.perks")
local places = require("wasteland.lib.places")
local searches = require("wasteland.lib.searches")
local wildlife = require("wasteland.lib.wildlife")

local buttons = {
  LOOK = { label = "👀 Look around", command = "look" },
  BACK_TO_FIGHT = { label = "↩️ Back to the fight", command = "look" },
  TRAVEL = { label = "🧭 Travel", command = "move" },
  PROFILE = { label = "👤 Profile", command = "profile" },
  INVENTORY = { label = "🎒 Inventory", command = "inventory" },
  CALL_FOR_HELP = { label = "📣 Call for help", command = "shout" },
  MAP = { label = "🗺️ Map", command = "map" },
  EAT = { label = "🍴 Eat", command = "eat" },
  SLEEP = { label = "💤 Sleep", command = "sleep" },
  START = { label = "🌅 Start a new life", command = "start" },
}

local MOST_TARGETS = 8

---@param list Button[]
---@param template string Filled with `args`.
---@param command string
---@param args? Values
local function add(list, template, command, args)
  table.insert(list, { label = game.text(template, args), command = command, args = args })
end

---@param character Character
---@param item ItemInstance
---@return boolean
local function would_cure(character, item)
  for _, effect in ipairs(#item.definition.treats > 0 and character:effects() or {}) do
    if item:cures(effect) and not effect.implied and not effect.secret then
      return true
    end
  end
  return false
end

---@param thing Thing
---@return Button
function buttons.search(thing)
  local label = game.text("🔎 Search {name}", thing)
  return { label = label, command = "search", args = { thing = thing.name } }
end

--- A button for each carried item that would cure something.
---@param character Character
---@param list? Button[] Where to add them.
---@return Button[]
function buttons.cures(character, list)
  list = list or {}
  for _, item in ipairs(character.hp > 0 and character:items() or {}) do
    if not item.definition.missing and would_cure(character, item) then
      add(list, "✨ Use {item}", "use", { item = item })
    end
  end
  return list
end

--- Cures, and something for each empty slot.
---@param character Character
---@param list Button[]
local function add_handy_items(character, list)
  buttons.cures(character, list)
  local items, filled = character:items(), {}
  for _, item in ipairs(items) do
    if item.equipped and item.definition.slot then
      filled[item.definition.slot] = true
    end
  end
  for _, item in ipairs(items) do
    local slot = item.definition.slot
    if slot and not filled[slot] then
      filled[slot] = true
      add(list, "✋ Equip {item}", "equip", { item = item })
    end
  end
end

--- What helps one who is losing HP: cures, food, and sleep or the way to it.
---@param character Character
---@return Button[]
function buttons.remedies(character)
  local list = buttons.cures(character)
  list[#list + 1] = #character:items("food") > 0 and buttons.EAT or nil
  table.insert(list, places.is(character.place, "safe") and buttons.SLEEP or buttons.TRAVEL)
  table.insert(list, buttons.LOOK)
  return list
end

---@param character Character
---@return Button[] help, Button[] attacks
local function for_others(character)
  local help, attacks, on_players = {}, {}, {}
  local is_safe, salts = places.is(character.place, "safe"), character:items("revives")[1]
  for _, other in ipairs(places.nearby(character)) do
    if #help + #attacks + #on_players >= MOST_TARGETS then
      break
    elseif salts and other:has_tag("downed") then
      add(help, "🧂 Revive {name}", "use", { item = salts, name = other })
    elseif wildlife.is_creature(other) and not other.encounter then
      add(attacks, "⚔️ Attack {target}", "attack", { target = other })
    elseif other.player and fights.opponent(other) then
      add(help, "🤝 Help {name}", "join", { name = other })
    elseif other.player and not is_safe and not duels.protection(other) then
      add(on_players, "⚔️ Attack {target}", "attack", { target = other })
    end
  end
  return help, table.move(on_players, 1, #on_players, #attacks + 1, attacks)
end

--- What does harm comes last, behind five that are always there, so that a second tap on the button that
--- led here never lands on it.
---@param character Character
---@return Button[]
function buttons.for_place(character)
  local place, list, harmful = character.place, for_others(character)
  add_handy_items(character, list)
  if #ground.takeable(place) > 0 then
    add(list, "🫳 Pick up everything", "pickup")
  end
  for _, thing in ipairs(searches.stocked(character)) do
    table.insert(list, buttons.search(thing))
  end
  if #places.things(place, "ore") > 0 then
    local has_tool = #character:items("mining_tool") > 0
    add(has_tool and list or harmful, has_tool and "⛏️ Mine" or "⛏️ Mine by hand (hurts)", "mine")
  end
  if #places.things(place, "sells") > 0 then
    add(list, "🔩 Trade", "trade")
  end
  if #perks.lessons(character) > 0 then
    add(list, "📖 Learn", "learn")
  end
  list[#list + 1] = #character:items("food") > 0 and buttons.EAT or nil
  add(list, "🧐 Inspect", "inspect")
  for _, button in ipairs({ buttons.TRAVEL, buttons.INVENTORY, buttons.PROFILE, buttons.MAP }) do
    table.insert(list, button)
  end
  list[#list + 1] = places.is(place, "safe") and buttons.SLEEP or nil
  return table.move(harmful, 1, #harmful, #list + 1, list)
end

---@param character Character
---@return Button[]
function buttons.for_fight(character)
  local list = {}
  add(list, "⚔️ Attack", "attack")
  add(list, "🛡️ Guard", "guard")
  add(list, "🏃 Flee", "flee")
  add_handy_items(character, list)
  table.insert(list, buttons.INVENTORY)
  table.insert(list, buttons.PROFILE)
  table.insert(list, buttons.CALL_FOR_HELP)
  return list
end

--- The way back to the game from a side screen.
---@param character Character
---@return Button
function buttons.back(character)
  if not character.alive then
    return buttons.START
  elseif character:has_tag("downed") then
    return buttons.CALL_FOR_HELP
  end
  return character.encounter and buttons.BACK_TO_FIGHT or buttons.LOOK
end

return buttons
