local goals = require("wasteland.lib.goals")
local ground = require("wasteland.lib.ground")
local loot = require("wasteland.lib.loot")
local places = require("wasteland.lib.places")
local screens = require("wasteland.lib.screens")
local searches = require("wasteland.lib.searches")

local STAMINA = 3

---@param ctx Context
---@return any[]
local function things_and_containers(ctx)
  local choices = places.choices(ctx)
  for _, container in ipairs(ctx.place:items("container")) do
    table.insert(choices, { label = ground.name(container), value = container })
  end
  return choices
end

---@param character Character
---@param container ItemInstance
local function search_container(character, container)
  if #container:items() == 0 then
    screens.refuse(character, "{container} has been picked clean.", { container = ground.name(container) })
  end
  ground.take(character, container:items())
end

---@param character Character
---@param thing Thing?
local function search_thing(character, thing)
  if thing == nil then
    return screens.refuse(character, "There is nothing to search here.")
  elseif thing.loot == nil then
    return screens.refuse(character, "{name} is not worth searching.", thing)
  end
  local wait = searches.seconds_to_refill(character, thing)
  if wait > 0 then
    local values = { thing = thing, minutes = math.ceil(wait / 60) }
    screens.refuse(character, "{thing} is empty. Try again in {minutes}m.", values)
  end

  character:pay("stamina", STAMINA)
  searches.empty(character, thing)
  local values = { thing = thing, finds = loot.roll(thing.loot, character) }
  character:tell("🔎 {thing}: you find {finds}.", values)
  goals.reach(character, "search")
end

---@type Command
return {
  description = "Search something here for supplies",
  section = "Surviving",
  who = "characters",
  args = { { name = "thing", type = "choice", choices = things_and_containers, optional = true } },
  run = function(ctx, args)
    local character = ctx.character
    if args.thing == nil then
      search_thing(character, searches.stocked(character)[1] or places.things(ctx.place, "loot")[1])
    elseif type(args.thing) == "string" then
      search_thing(character, places.thing(ctx.place, args.thing))
    else
      search_container(character, args.thing)
    end
    screens.show_briefly(character)
  end,
}
