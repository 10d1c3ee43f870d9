local fights = require("wasteland.lib.fights")

---@type Command
return {
  extends = "core:teleport",
  paged = true,
  before = function(_, args)
    for _, target in ipairs(args.targets) do
      if target.exists then
        fights.finish(target)
      end
    end
  end,
}
