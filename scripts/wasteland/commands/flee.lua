local fights = require("wasteland.lib.fights")
local screens = require("wasteland.lib.screens")
local stamina = require("wasteland.lib.stamina")

local STAMINA = 5

---@type Command
return {
  description = "Try to get away from a fight",
  who = "characters",
  despite = { "fighting" },
  run = function(ctx)
    local character, foe = ctx.character, fights.opponent(ctx.character)
    if foe == nil then
      screens.refuse(character, "You are not in a fight.")
    end
    -- Being out of stamina never traps anyone in a fight.
    stamina.add(character, -STAMINA)
    if game.chance(settings.flee_odds) then
      ctx:reply("🏃 You flee, and shake off {foe}.", { foe = foe })
      fights.finish(character)
    else
      ctx:reply("🏃 You run, but {foe} cuts you off!", { foe = foe })
      fights.end_turn(character)
    end
    screens.show(character)
  end,
}
