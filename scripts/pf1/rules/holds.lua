-- A grappler lets go when it is helpless, dead or gone.
local holds = require("tracker.lib.holds")

---@type Rule
return {
  on_apply = function(_, target)
    if target.kind == "character" and target:has("helpless") then
      holds.release(target)
    end
  end,
  on_death = holds.release,
  before_delete = function(record)
    if record.kind == "character" and record.alive then
      holds.release(record --[[@as Character]])
    end
  end,
}
