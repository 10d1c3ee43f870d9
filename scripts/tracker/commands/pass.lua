local ending_saves = require("tracker.lib.ending_saves")
local fight = require("tracker.lib.fight")
local recovery = require("tracker.lib.recovery")

-- After a minute of failures, more rolls would only fill the chat.
local MOST_SAVES = 10

--- What a character's turns would have brought in that time.
---@param character Character
---@param rounds integer
local function take_turns(character, rounds)
  recovery.pass(character, rounds)
  for _ = 1, math.min(rounds, MOST_SAVES) do
    if not character.exists or not ending_saves.roll(character) then
      return
    end
  end
end

---@type Command
return {
  description = "Let game time pass between fights",
  world = "tables",
  who = "gm",
  despite = "all",
  args = {
    { name = "time", type = "duration", prompt = "How long? Type a time such as 10m or 8h." },
    { name = "rested", type = "flag", description = "/rest has counted this time already" },
  },
  run = function(ctx, args)
    if fight.current() then
      game.refuse("In a fight, time passes by rounds. /end it first.")
    end
    local span = game.duration(args.time)
    if span.unit == "forever" or span.unit == "turn" then
      game.refuse("Give a length of time, such as 10m or 8h.")
    end
    ctx:reply("⏳ Time passes: {time}.", { time = span })
    for _, character in ipairs(ctx.place:characters()) do
      take_turns(character, math.floor(span.seconds / fight.ROUND_SECONDS))
    end
    game.pass(args.time)
  end,
}
