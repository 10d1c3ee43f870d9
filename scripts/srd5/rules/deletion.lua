-- Deleting runs no hooks of effects, so a record's holds on others, and theirs on it, end here.
local concentration = require("srd5.lib.concentration")
local holds = require("tracker.lib.holds")
local ties = require("srd5.lib.ties")

---@type Rule
return {
  before_delete = function(record)
    -- The dead let go when they died, and there may be hundreds to delete.
    if record.kind == "character" and record.alive then
      ---@cast record Character
      concentration.lose(record, "gone")
      holds.release(record)
    end
    for _, effect in ipairs(ties.on(record)) do
      if effect.exists then
        effect:remove()
      end
    end
  end,
}
