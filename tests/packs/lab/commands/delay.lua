local fights = require("fights")

---@type Command
return {
  description = "Pause the turn and pass it on",
  who = "gm",
  run = function(ctx)
    fights.here(ctx):next({ pause = true })
  end,
}
