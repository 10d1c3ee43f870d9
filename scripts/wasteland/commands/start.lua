local screens = require("wasteland.lib.screens")

---@return Text
local function introduction()
  return game.text(
    "☢️ **The wasteland** is a survival game that you share with other players: scavenge, fight, and treat what "
      .. "follows you home.\n\n**Death is final.** The world goes on while you are away, and wounds and sickness "
      .. "take their toll every {cycle}. /sleep at the camp before you leave. /privacy says what is kept about you."
      .. "\n\nWhat is your character's name?",
    { cycle = game.duration(string.format("%.1fs", game.cycle())) }
  )
end

---@type Command
return {
  extends = "core:start",
  args = { { name = "name", type = "name", description = "Your character's name", prompt = introduction } },
  after = function(ctx)
    ctx.character:give("canned_beans", 3)
    ctx.character:give("clean_water")
    ctx:reply(
      "You reach the camp with three tins of beans and a bottle of water. Out here wounds do not heal by "
        .. "themselves: food and medicine are all that bring HP back."
    )
    screens.show(ctx.character)
  end,
}
