local journeys = require("travel.lib.journeys")
local surroundings = require("core.lib.surroundings")
local views = require("travel.lib.views")

---@type Command
return {
  description = "Travel to a neighbouring place, or list them",
  world = "shared",
  who = "characters",
  args = {
    {
      name = "place",
      type = "place",
      optional = true,
      choices = function(ctx)
        return surroundings.exits(ctx.place)
      end,
    },
  },
  run = function(ctx, args)
    if args.place == nil then
      return ctx:reply(views.exits(ctx.place))
    elseif not surroundings.leads_to(ctx.place, args.place) then
      local exits, options = views.exits(ctx.place)
      local template = args.place == ctx.place.definition and "You are at {place} already.\n{exits}"
        or "No road leads to {place} from here.\n{exits}"
      game.refuse(template, { place = args.place, exits = exits }, options)
    end
    local refusal = journeys.begin(ctx.character, game.place(args.place))
    if refusal then
      game.refuse(refusal)
    end
  end,
}
