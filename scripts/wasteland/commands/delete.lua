local fights = require("wasteland.lib.fights")
local screens = require("wasteland.lib.screens")

---@type Command
return {
  extends = "core:delete",
  before = function(_, args)
    args.opponent = fights.opponent(args.name)
  end,
  -- Nobody is left fighting thin air.
  after = function(_, args)
    local opponent = args.opponent
    if opponent then
      fights.finish(opponent)
      if opponent.exists and opponent.player then
        screens.show(opponent)
      end
    end
  end,
}
