-- The buttons of the screens. Whatever a survivor can usefully do now has one.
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
  CALL_FOR_HELP = { label = "📣 Call for help", command = "say", args = { words = "Help! I'm down!" } },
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
    if item:cures(effect) then
      return true
    end
  end
  return false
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

---@param character Character
---@param list Button[]
local function add_targets(character, list)
  local is_safe, salts = places.is(character.place, "safe"), character:items("revives")[1]
  for _, other in ipairs(places.nearby(character)) do
    if #list >= MOST_TARGETS then
      return
    elseif salts and other:has_tag("downed") then
      add(list, "🧂 Revive {name}", "use", { item = salts, name = other })
    elseif wildlife.is_creature(other) and not other.encounter or other.player and not is_safe then
      add(list, "⚔️ Attack {target}", "attack", { target = other })
    end
  end
end

---@param character Character
---@return Button[]
function buttons.for_place(character)
  local list, place = {}, character.place
  add_targets(character, list)
  add_handy_items(character, list)
  if #ground.takeable(place) > 0 then
    add(list, "🫳 Pick up everything", "pickup")
  end
  for _, thing in ipairs(searches.stocked(character)) do
    add(list, "🔎 Search {thing}", "search", { thing = thing.name })
  end
  if #places.things(place, "ore") > 0 then
    add(list, #character:items("mining_tool") > 0 and "⛏️ Mine" or "⛏️ Mine by hand (hurts)", "mine")
  end
  if #places.things(place, "sells") > 0 then
    add(list, "🔩 Trade", "trade")
  end
  if #perks.lessons(character) > 0 then
    add(list, "📖 Learn", "learn")
  end
  if #character:items("food") > 0 then
    add(list, "🍴 Eat", "eat")
  end
  add(list, "🧐 Inspect", "inspect")
  for _, button in ipairs({ buttons.TRAVEL, buttons.INVENTORY, buttons.PROFILE }) do
    table.insert(list, button)
  end
  return list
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
