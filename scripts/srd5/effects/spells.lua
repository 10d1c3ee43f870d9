local abilities = require("srd5.lib.abilities")
local spellbook = require("tracker.lib.spellbook")

local MAGE_ARMOR = 13

---@type SpellbookOptions
local options = {
  usual_level = function(grade)
    return math.max(grade, 1)
  end,
  amounts = {
    -- Added and not set, so that a Shield spell or cover still comes on top.
    up_to_mage_armor = function(_, target)
      return math.max(MAGE_ARMOR + abilities.modifier(target:stat("dex")) - target:base("ac"), 0)
    end,
  },
}

return spellbook.read(options, require("data/spells.csv"))
