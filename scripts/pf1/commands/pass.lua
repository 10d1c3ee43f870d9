local rest = require("pf1.lib.rest")

---@type Command
return {
  extends = "tracker:pass",
  args = {
    {
      name = "how",
      type = "choice",
      choices = { "resting", "awake" },
      default = "resting",
      description = "Time spent awake does nothing for fatigue",
    },
  },
  after = function(ctx, args)
    local hours = args.how == "resting" and rest.hours(args.time) or 0
    for _, character in ipairs(ctx.place:characters()) do
      local outcome = rest.take(character, hours)
      if outcome then
        ctx:reply(outcome, { target = character })
      end
    end
  end,
}
