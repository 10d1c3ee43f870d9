local fights = require("fights")

---@type Command
return {
  description = "End the encounter",
  who = "gm",
  run = function(ctx)
    fights.here(ctx):finish()
  end,
}
