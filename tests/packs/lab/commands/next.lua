local fights = require("fights")

---@type Command
return {
  description = "Pass the turn",
  who = "gm",
  args = { { name = "turns", type = "integer", default = 1, min = 1, max = 20 } },
  run = function(ctx, args)
    for _ = 1, args.turns do
      fights.here(ctx):next()
    end
  end,
}
