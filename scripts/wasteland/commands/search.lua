local buttons = require("wasteland.lib.buttons")
local goals = require("wasteland.lib.goals")
local loot = require("wasteland.lib.loot")
local places = require("wasteland.lib.places")
local screens = require("wasteland.lib.screens")
local searches = require("wasteland.lib.searches")
local stamina = require("wasteland.lib.stamina")

local STAMINA = 3

---@type Command
return {
  description = "Search something here for supplies",
  who = "characters",
  args = { { name = "thing", type = "choice", choices = places.choices("loot"), optional = true } },
  run = function(ctx, args)
    local character = ctx.character
    local thing = args.thing and places.thing(ctx.place, args.thing)
      or searches.stocked(character)[1]
      or places.things(ctx.place, "loot")[1]
    if thing == nil then
      return game.refuse("There is nothing to search here.")
    end
    local wait = searches.seconds_to_refill(character, thing)
    if wait > 0 then
      local values = { thing = thing.name, minutes = math.ceil(wait / 60) }
      game.refuse("{thing} is empty. Try again in {minutes}m.", values, { buttons = { buttons.LOOK } })
    end

    stamina.spend(character, STAMINA)
    searches.empty(character, thing)
    local finds = loot.roll(thing.loot, character)
    ctx:reply(
      "🔎 {thing}: you find {finds}.",
      { thing = thing.name, finds = #finds > 0 and finds or "nothing" }
    )
    goals.reach(character, "search")
    screens.follow_briefly(ctx)
  end,
}
