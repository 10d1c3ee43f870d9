local fights = require("fights")

---@type Command
return {
  description = "Give a member the rest of a paused turn",
  who = "gm",
  args = { { name = "name", type = "character" } },
  run = function(ctx, args)
    fights.here(ctx):next({ to = args.name })
  end,
}
