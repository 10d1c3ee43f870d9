local spellbook = require("tracker.lib.spellbook")
local temporary = require("tracker.lib.temporary_hp")

local MOST_HASTE = 30

---@type SpellbookOptions
local options = {
  -- When a wizard or a cleric first gets it.
  usual_level = function(grade)
    return math.max(2 * grade - 1, 1)
  end,
  amounts = {
    what_is_left = temporary.left,
    own_speed = function(_, target)
      return math.min(target:base("speed"), MOST_HASTE)
    end,
    up_to_level = function(_, target)
      return math.max(target:stat("hit_dice") - target:base("bab"), 0)
    end,
  },
}

return spellbook.read(options, require("data/spells.csv"))
