local tally = require("lab.lib.tally")

---@type Command
return {
  description = "Read this pack's data, and reach the lab's through its library",
  run = function(ctx)
    ctx:reply(
      "Mine: {mine}. The lab's: {lab}.",
      { mine = game.data.tally or "nothing", lab = tally.raise(game) }
    )
  end,
}
