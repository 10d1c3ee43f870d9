local tally = require("tally")

---@type Command
return {
  description = "Count in the data of a character and of the world",
  args = {
    { name = "name", type = "character" },
    { name = "ending", type = "choice", choices = { "refuse", "fail" }, keyword = "then", optional = true },
  },
  run = function(ctx, args)
    ctx:reply("Counted {own} of {all}.", { own = tally.raise(args.name), all = tally.raise(game) })
    if args.ending == "refuse" then
      game.refuse("Refused after counting.")
    elseif args.ending == "fail" then
      error("failed after counting")
    end
  end,
}
