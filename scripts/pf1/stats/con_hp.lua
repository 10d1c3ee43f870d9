local abilities = require("pf1.lib.abilities")
local constitution = require("tracker.lib.constitution")

return constitution.stat(function(character)
  local moved = abilities.modifier(character, "con") - abilities.modifier_of(character:base("con"))
  return character:stat("nonliving") > 0 and 0 or moved * character:stat("hit_dice")
end)
