local stamina = require("wasteland.lib.stamina")

---@type Command
return {
  extends = "core:set",
  -- Stamina that a GM took away returns like any other.
  after = function(_, args)
    if args.name.exists and args.name.kind == "character" then
      stamina.keep_recovering(args.name)
    end
  end,
}
