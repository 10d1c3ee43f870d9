-- A player for the simulator: somebody's first evening.
--   boonbane sim scripts/wasteland/tests/first_hour.scenario --player p1=wasteland.lib.newcomer
-- They press the buttons that they are shown, the likelier the more sense one makes. They know what the
-- screen says, and nothing of the map or of how strong a creature is. The weights are guesses, not measures.
local fights = require("wasteland.lib.fights")
local places = require("wasteland.lib.places")

-- translate: none
local WAIT = { minute = ":wait 1m", cycle = ":wait 5m", hour = ":wait 1h" }

--- How much a button appeals, by how its label begins. The first that fits counts, and any other weighs 1.
---@param character Character
---@return { [1]: string, [2]: number }[]
local function appeals(character)
  local health, encounter = character.hp / character:stat("max_hp"), character.encounter
  local is_hurt, is_near_death = health <= 0.5, health <= 0.25
  local needs_food = is_hurt or character:stat("stamina") < 20
  local is_warned = encounter ~= nil and fights.is_winding_up(encounter, character)
  -- translate: none
  return {
    { "⚔️ Attack ", is_hurt and 0.3 or 3 }, -- with a name, which starts a fight
    { "⚔️ Attack", 10 },
    { "🛡️ Guard", is_warned and 20 or 0.5 },
    { "🏃 Flee", is_near_death and 25 or is_hurt and 3 or 0.1 },
    { "✨ Use", encounter and 5 or 15 },
    { "✋ Equip", 15 },
    { "🔎 Search", 12 },
    { "🫳 Pick up", 10 },
    { "🍴 Eat", needs_food and 15 or 0.2 },
    { "🧭 Travel", 4 },
    { "⛏️ Mine by hand", is_hurt and 0 or 0.5 },
    { "⛏️ Mine", 2 },
    { "📖 Learn", 2 },
    { "👀 Look around", 3 },
    { "↩️ Back to the fight", 10 },
    { "↩️ Back", 3 },
    { "💤 Sleep", 0 },
    { "📣 Call", 0 },
    { "🗺️ Map", 0.3 },
    { "🎒 Inventory", is_hurt and 2 or 0.3 },
    { "👤 Profile", 0.3 },
    { "Equip ", 3 },
    { "Use ", is_hurt and 4 or 0.1 },
    { "Unequip ", 0 },
    { "Drop ", 0 },
  }
end

--- The healthy are curious, and the hurt turn to places that they know.
---@param character Character
---@param exit Definition
---@param visited table<string, boolean>
---@return number
local function appeal_of_exit(character, exit, visited)
  local appeal = visited[exit.key] and 5 or 15
  if character.hp * 2 <= character:stat("max_hp") then
    appeal = exit.tags.safe and 40 or visited[exit.key] and 10 or 1
  end
  -- The menu warns of a hazard, and in stronger words of the Bunker.
  if (exit.description or ""):find("Nobody survives", 1, true) then
    return appeal / 10
  end
  return exit.fields.hazard and appeal / 3 or appeal
end

---@param character Character
---@param labels string[]
---@param visited table<string, boolean>
---@return number[]
local function weigh(character, labels, visited)
  local known, weights = appeals(character), {}
  for _, exit in ipairs(places.exits(character.place)) do
    table.insert(known, { exit.label, appeal_of_exit(character, exit, visited) })
  end
  for position, label in ipairs(labels) do
    weights[position] = 1
    for _, appeal in ipairs(known) do
      if label:sub(1, #appeal[1]) == appeal[1] then
        weights[position] = appeal[2]
        break
      end
    end
  end
  return weights
end

--- The position of one of the weights, each as likely as it is heavy. Nil if none weighs anything.
---@param weights number[]
---@return integer?
local function draw(weights)
  local total = 0
  for _, weight in ipairs(weights) do
    total = total + weight
  end
  local left = game.random() * total
  for position, weight in ipairs(weights) do
    left = left - weight
    if left < 0 then
      return position
    end
  end
end

---@param ctx Context
---@param turn PlayerTurn
---@return string|integer line A console line, or the number of a button.
---@return table<string, boolean>? memory The places that they have been to.
return function(ctx, turn)
  local character = ctx.character
  if character == nil then
    return "/start " .. ctx.player.name
  elseif not character.alive then
    -- One life each, so that the figures are of first lives.
    return WAIT.hour
  elseif character:has_tag("downed") then
    return WAIT.minute
  end

  local visited = { [character.place.definition.key] = true }
  for key in pairs(turn.memory or {}) do
    visited[key] = true
  end
  if turn.refused and not turn.asked then
    return "/look", visited
  elseif character:stat("stamina") < 5 and #character:items("food") == 0 and not character.encounter then
    return WAIT.cycle, visited
  end
  return draw(weigh(character, turn.buttons, visited)) or "/look", visited
end
