local fights = require("wasteland.lib.fights")
local screens = require("wasteland.lib.screens")

---@type Command
return {
  description = "Spend a turn to halve a blow, or to turn a heavy one back",
  section = "Fighting",
  who = "characters",
  despite = { "fighting" },
  run = function(ctx)
    if fights.opponent(ctx.character) == nil then
      screens.refuse(ctx.character, "You are not in a fight.")
    end
    ctx:reply("🛡️ You raise your guard.")
    fights.end_turn(ctx.character, { guarding = true })
    screens.show(ctx.character)
  end,
}
