local fights = require("fights")

---@type Command
return {
  description = "Take a member out of the encounter",
  who = "gm",
  args = { { name = "name", type = "character" } },
  run = function(ctx, args)
    fights.here(ctx):remove(args.name)
  end,
}
