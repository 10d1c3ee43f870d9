local delays = require("tracker.lib.delays")
local fight = require("tracker.lib.fight")
local permissions = require("tracker.lib.permissions")
local turns = require("tracker.lib.turns")
local waiting = require("tracker.lib.waiting")

---@type Command
return {
  description = "Put off the present turn, until a lower count or until /act",
  world = "tables",
  despite = "all",
  args = {
    { name = "name", type = "character", optional = true, description = "The one whose turn it is" },
    { name = "count", type = "number", optional = true, description = "Where the turn goes on" },
    {
      name = "to_count",
      type = "number",
      keyword = "to",
      optional = true,
      description = "The same as COUNT",
    },
  },
  run = function(ctx, args)
    local encounter = fight.required()
    local member = turns.own(ctx, encounter)
    if args.name and args.name ~= member then
      game.refuse("It is not {name}'s turn.", args)
    end
    permissions.check_able(member)
    local count, own = args.count or args.to_count, encounter:count(member)
    if count == nil then
      waiting.set(member, { kind = "delay" })
      ctx:reply("{name} delays.", { name = member })
    elseif count < own then
      delays.place(encounter, member, count)
      ctx:reply("{name} delays to count {count}.", { name = member, count = count })
    else
      game.refuse("{name} is on {own}, and can only delay to a lower count.", { name = member, own = own })
    end
    turns.advance(encounter, true)
  end,
}
