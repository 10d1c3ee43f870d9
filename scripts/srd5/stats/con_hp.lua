local abilities = require("srd5.lib.abilities")
local constitution = require("tracker.lib.constitution")

return constitution.stat(function(character)
  local moved = abilities.modifier(character:stat("con")) - abilities.modifier(character:base("con"))
  return moved * character:stat("hit_dice")
end)
