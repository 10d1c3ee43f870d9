local counters = require("tracker.lib.counters")
local report = require("tracker.lib.report")

---@type Rule
return {
  on_command = {
    commands = "spends",
    run = function(ctx, args)
      if args.spending then
        local name, amount = counters.read_price(args.spending)
        local payer = counters.kept:owner(ctx, args.source or args.attacker, name)
        report.send({ counters.spend(payer, name, amount) }, ctx)
      end
    end,
  },

  on_turn_start = function(_, member)
    counters.refill(member, { "turn" })
    report.send(counters.recharge(member))
  end,

  on_encounter_end = function(encounter)
    for _, member in ipairs(encounter:order()) do
      counters.refill(member, { "turn", "fight", "recharge" })
    end
  end,
}
