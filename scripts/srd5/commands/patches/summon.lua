local abilities = require("srd5.lib.abilities")
local casting = require("srd5.lib.casting")

---@type Command
return {
  extends = "tracker:summon",
  args = casting.SUSTAINING,
  before = casting.start,
  after = function(ctx, args)
    abilities.fit_totals(ctx, args.made, args.stats)
    casting.sustain(ctx, args)
  end,
}
