local counters = require("tracker.lib.counters")
local health = require("core.lib.health")
local permissions = require("tracker.lib.permissions")
local repeats = require("tracker.lib.repeats")
local words = require("tracker.lib.words")

---@type Command
return {
  description = "Make, change or remove something that is spent and comes back",
  subcommand_of = "table",
  world = "tables",
  tags = permissions.EDITING,
  despite = "all",
  args = {
    { name = "owner", type = "characters" },
    { name = "name", type = "name", prompt = "What is the counter called?" },
    {
      name = "details",
      type = "pairs",
      optional = true,
      description = "max, left, regain, and reset: turn, fight, short, long, never or a recharge such as 5-6",
    },
    { name = "remove", type = "flag" },
  },
  before = repeats.for_each_owner,
  run = function(ctx, args)
    local owner, options = args.owner, { private = health.is_secret(args.owner) }
    permissions.check_owns(ctx, owner)
    args.name = words.meant(args.name, words.names(counters.kept:all(owner)))
    local given = counters.read(ctx, args.name, args.details)
    if args.remove or given.max == 0 then
      local name = counters.kept:required(owner, args.name).name
      counters.kept:put(owner, name, nil)
      ctx:reply("{owner} no longer has {name}.", { owner = owner, name = game.term(name) }, options)
      return
    end
    local earlier = counters.kept:get(owner, args.name)
    given.name = earlier and earlier.name or given.name
    given.max = given.max
      or earlier and earlier.max
      or game.refuse("Say how many it holds, as in max=2 reset=long.")
    if (given.left or 0) > given.max then
      game.refuse("{name} holds at most {max}.", { name = game.term(given.name), max = given.max })
    end
    ctx:reply(
      "{owner} has {counter}.",
      { owner = owner, counter = counters.describe(counters.set(owner, given)) },
      options
    )
  end,
}
