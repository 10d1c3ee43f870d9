-- Several kinds of affliction at once are worse than their sum.
local afflictions = require("wasteland.lib.afflictions")

local KINDS_THAT_OVERWHELM = 3

---@type Rule
return {
  before_apply = {
    effects = "overwhelmed",
    run = function(application)
      if application.target.kind ~= "character" then
        application.cancel = "it needs a character"
      end
    end,
  },

  on_apply = {
    effects = "affliction",
    run = function(_, target)
      if target.kind == "character" and afflictions.count_kinds(target) >= KINDS_THAT_OVERWHELM then
        target:apply("overwhelmed")
      end
    end,
  },

  on_remove = {
    effects = "affliction",
    run = function(_, target)
      if afflictions.count_kinds(target) < KINDS_THAT_OVERWHELM then
        target:remove("overwhelmed")
      end
    end,
  },
}
