local buttons = require("wasteland.lib.buttons")
local ground = require("wasteland.lib.ground")
local health = require("core.lib.health")
local inventory = require("core.lib.inventory")
local places = require("wasteland.lib.places")
local statuses = require("wasteland.lib.statuses")

-- The button that each key of a thing gives it.
local VERBS = {
  { key = "ore", label = "⛏️ Mine", command = "mine" },
  { key = "sells", label = "🔩 Trade", command = "trade" },
  { key = "teaches", label = "📖 Learn", command = "learn" },
}

---@param ctx Context
---@return any[]
local function in_sight(ctx)
  local choices = places.choices(ctx)
  for _, character in ipairs(places.nearby(ctx.character, ctx.named)) do
    table.insert(choices, character)
  end
  local listed = {}
  for _, holder in ipairs({ ctx.character, ctx.place }) do
    for _, item in ipairs(holder:items()) do
      if not listed[item.name] then
        listed[item.name] = true
        table.insert(choices, { label = ground.title(item), value = item })
      end
    end
  end
  return choices
end

---@param thing Thing
---@return Text, Button[]
local function describe_thing(thing)
  local list = { thing.loot and buttons.search(thing) or nil }
  for _, verb in ipairs(VERBS) do
    if thing[verb.key] then
      table.insert(list, { label = verb.label, command = verb.command })
    end
  end
  return game.text("{icon} **{name}**\n{description}", thing), list
end

---@param character Character
---@return Text, Button[]
local function describe_character(character)
  local lines =
    { game.text("**{name}**: {health}", { name = character, health = health.numbers(character) }) }
  if character.definition and character.definition.description then
    table.insert(lines, game.text("{description}", character.definition))
  end
  lines[#lines + 1] = statuses.summary(character)
  return game.lines(lines), {}
end

---@param item ItemInstance
---@param viewer Character
---@return Text, Button[]
local function describe_item(item, viewer)
  local is_own = item.holder == viewer
  local button = {
    label = game.text(is_own and "Drop {item}" or "Pick up {item}", { item = ground.name(item) }),
    command = is_own and "drop" or "pickup",
    args = { item = item },
  }
  local title = item.definition.tags.container and ground.label(item) or inventory.line(item)
  local description = item.definition.description
  return game.lines({ title, description and game.term(description) }), { button }
end

---@type Command
return {
  description = "Take a closer look at a thing, a character or an item",
  section = "Getting around",
  who = "characters",
  args = { { name = "thing", type = "choice", choices = in_sight, prompt = "🧐 Inspect what?" } },
  run = function(ctx, args)
    local text, list
    if type(args.thing) == "string" then
      text, list = describe_thing(assert(places.thing(ctx.place, args.thing)))
    elseif args.thing.kind == "character" then
      text, list = describe_character(args.thing)
    else
      text, list = describe_item(args.thing, ctx.character)
    end
    table.insert(list, buttons.LOOK)
    ctx:reply(text, { buttons = list })
  end,
}
