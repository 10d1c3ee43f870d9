local resting = require("tracker.lib.resting")

---@type Command
return {
  extends = "tracker:pass",
  args = {
    {
      name = "how",
      type = "choice",
      choices = { "resting", "awake" },
      default = "resting",
      description = "Time spent awake is no rest",
    },
  },
  after = function(ctx, args)
    local hours = args.how == "resting" and not args.rested and resting.hours(args.time) or 0
    resting.take(ctx, ctx.place:characters(), hours, args, true)
  end,
}
