-- Fits core's item commands into the game: using something takes a turn, and each ends with buttons.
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

  on_remove = {
    effects = "affliction",
    run = function(_, target, reason)
      if reason == "cured" and target.kind == "character" then
        goals.reach(target, "treat")
      end
    end,
  },

  -- Ahead of the list, so that the two are one message with one set of buttons.
  on_command = {
    commands = "core:inventory",
    run = function(ctx)
      if ctx.character then
        ctx:reply(screens.vitals(ctx.character))
      end
    end,
  },

  after_command = function(ctx)
    if ctx.character and ACTIONS[ctx.command.key] then
      screens.show_briefly(ctx.character)
    end
  end,
}
