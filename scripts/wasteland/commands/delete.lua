local fights = require("wasteland.lib.fights")

---@type Command
return {
  extends = "core:delete",
  before = function(_, args)
    args.opponent = fights.opponent(args.name)
  end,
  -- Nobody is left fighting thin air.
  after = function(_, args)
    if args.opponent then
      fights.finish(args.opponent)
    end
  end,
}
