local fights = require("wasteland.lib.fights")
local screens = require("wasteland.lib.screens")

---@type Command
return {
  extends = "core:delete",
  before = function(_, args)
    args.opponent = fights.opponent(args.name)
  end,
  -- The screen waits until now, so that it no longer offers the one who is deleted.
  after = function(_, args)
    local opponent = args.opponent
    if opponent and opponent.exists and opponent.player then
      screens.show(opponent)
    end
  end,
}
