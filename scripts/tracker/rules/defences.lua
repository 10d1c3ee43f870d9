local defences = require("tracker.lib.defences")
local recovery = require("tracker.lib.recovery")

---@type Rule
return {
  -- After the rulesets, which may make one effect into another, and ahead of the turn's message.
  priority = -10,

  before_apply = function(application)
    local target = application.target
    if target.kind == "character" and defences.repels(target, application.definition) then
      application.cancel = "immune"
    end
  end,

  on_turn_start = function(_, member)
    recovery.pass(member, 1)
  end,
}
