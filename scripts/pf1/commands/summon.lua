local sheet = require("pf1.lib.sheet")

---@type Command
return {
  extends = "tracker:summon",
  after = function(ctx, args)
    sheet.fit_typed(ctx, args.made, args.stats)
  end,
}
