-- A summons leaves when the command is over, since whatever ended it may still be using it.
local roster = require("tracker.lib.roster")
local turns = require("tracker.lib.turns")

local summons = {}

---@param character Character
function summons.release(character)
  character.data.is_leaving, game.data.has_leavers = true, true
end

---@param ctx Context
function summons.see_off(ctx)
  -- Passing the turn on from one may end another's time.
  while game.data.has_leavers do
    game.data.has_leavers = nil
    local leavers = {}
    for _, character in ipairs(roster.all()) do
      if character.data.is_leaving then
        ctx:reply("🐾 {name} vanishes.", { name = character })
        table.insert(leavers, character)
      end
    end
    turns.delete(leavers)
  end
end

return summons
