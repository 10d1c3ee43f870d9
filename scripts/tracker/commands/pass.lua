local fight = require("tracker.lib.fight")

---@type Command
return {
  description = "Let game time pass between fights",
  world = "tables",
  who = "gm",
  despite = "all",
  args = { { name = "time", type = "duration", prompt = "How long? Type a time such as 10m or 8h." } },
  run = function(ctx, args)
    if fight.current() then
      game.refuse("In a fight, time passes by rounds. /end it first.")
    end
    local span = game.duration(args.time)
    if span.unit == "forever" or span.unit == "turn" then
      game.refuse("Give a length of time, such as 10m or 8h.")
    end
    ctx:reply("⏳ Time passes: {time}.", { time = span.text })
    game.pass(args.time)
  end,
}
