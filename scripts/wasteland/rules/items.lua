-- Fits core's item commands into the game: using something takes a turn, and each ends with buttons.
local buttons = require("wasteland.lib.buttons")
local fights = require("wasteland.lib.fights")
local goals = require("wasteland.lib.goals")
local screens = require("wasteland.lib.screens")

-- By verb, since /loot is from a pack that may not be there.
local ACTIONS = { equip = true, unequip = true, give = true, loot = true }

---@type Rule
return {
  events = {
    ["core:used"] = function(user)
      if user.player then
        fights.end_turn(user)
        screens.show_briefly(user)
      end
    end,
  },

  on_remove = function(effect, target, reason)
    if reason == "cured" and effect.definition.tags.affliction and target.kind == "character" then
      goals.reach(target, "treat")
    end
  end,

  after_command = function(ctx)
    if ctx.character and ACTIONS[ctx.command.key] then
      screens.show_briefly(ctx.character)
    elseif ctx.character and ctx.command.id == "core:inventory" then
      ctx:reply(screens.vitals(ctx.character), { buttons = { buttons.back(ctx.character) } })
    end
  end,
}
