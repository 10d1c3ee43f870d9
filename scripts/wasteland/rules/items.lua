-- Fits core's item commands into the game: using something takes a turn, and each ends with buttons.
local buttons = require("wasteland.lib.buttons")
local fights = require("wasteland.lib.fights")
local goals = require("wasteland.lib.goals")
local screens = require("wasteland.lib.screens")

local ACTIONS = { ["core:equip"] = true, ["core:unequip"] = true, ["core:give"] = true }

---@type Rule
return {
  events = {
    ["core:used"] = function(user)
      if user.player then
        fights.end_turn(user)
        if screens.is_standing(user) then
          user:tell(screens.brief(user))
        end
      end
    end,
  },

  on_remove = function(effect, target, reason)
    if reason == "cured" and effect.definition.tags.affliction and target.kind == "character" then
      goals.reach(target, "treat")
    end
  end,

  after_command = function(ctx)
    if ctx.character and ACTIONS[ctx.command.id] then
      screens.follow_briefly(ctx)
    elseif ctx.character and ctx.command.id == "core:inventory" then
      ctx:reply(screens.vitals(ctx.character), { buttons = { buttons.back(ctx.character) } })
    end
  end,
}
