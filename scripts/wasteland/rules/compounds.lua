-- Several kinds of affliction at once are worse than their sum.
local afflictions = require("wasteland.lib.afflictions")

local KINDS_THAT_OVERWHELM = 3

---@type Rule
return {
  on_apply = function(effect, target)
    if effect.definition.tags.affliction and afflictions.count_kinds(target) >= KINDS_THAT_OVERWHELM then
      target:apply("overwhelmed")
    end
  end,

  on_remove = function(effect, target)
    if effect.definition.tags.affliction and afflictions.count_kinds(target) < KINDS_THAT_OVERWHELM then
      target:remove("overwhelmed")
    end
  end,
}
