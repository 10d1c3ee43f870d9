local concentration = require("srd5.lib.concentration")
local ties = require("srd5.lib.ties")

---@type Rule
return {
  migrations = { ties_as_marks = { character = ties.upgrade, item = ties.upgrade } },

  on_hp_changed = function(character, change)
    if change.hit and change.to < change.from then
      concentration.shake(character, change.from - change.to + (change.hit.absorbed or 0))
    end
  end,

  on_remove = function(effect)
    concentration.check_needed(concentration.behind(effect))
  end,
}
