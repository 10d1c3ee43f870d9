local gate = require("core.lib.gate")

---@type Command
return {
  description = "Give a character to a player",
  who = "gm",
  despite = gate.ALWAYS,
  args = {
    { name = "name", type = "character" },
    { name = "player", type = "player", keyword = "to" },
  },
  run = function(ctx, args)
    args.name.player = args.player
    ctx:reply("{player} now plays **{name}**.", args)
  end,
}
