local counters = require("tracker.lib.counters")
local permissions = require("tracker.lib.permissions")
local report = require("tracker.lib.report")

---@type Command
return {
  description = "Spend some of a counter",
  world = "tables",
  tags = permissions.ACTING,
  despite = "all",
  args = {
    {
      name = "counter",
      type = "choice",
      choices = counters.kept:choices(),
      prompt = "Which counter? /counter makes one.",
    },
    {
      name = "amount",
      type = "integer",
      default = 1,
      min = -9999,
      max = 9999,
      description = "With a minus sign, it gives some back",
    },
    { name = "owner", type = "character", keyword = "by", optional = true },
  },
  run = function(ctx, args)
    local owner, mark = counters.kept:owner(ctx, args.owner, args.counter), game.mark()
    report.send({ counters.spend(owner, args.counter, args.amount) }, ctx, mark)
  end,
}
