local fights = require("wasteland.lib.fights")
local screens = require("wasteland.lib.screens")

---@type Command
return {
  description = "Try to get away from a fight",
  section = "Fighting",
  who = "characters",
  despite = { "fighting" },
  run = function(ctx)
    local character, foe = ctx.character, fights.opponent(ctx.character)
    if foe == nil then
      screens.refuse(character, "You are not in a fight.")
    end
    fights.flee(character, foe --[[@as Character]])
    screens.show(character)
  end,
}
