local arming = require("tracker.lib.arming")
local words = require("tracker.lib.words")

local LOWEST_THREAT = 2

return arming.command("bonus, enhancement, attack, damage, threat, extra, rider and ranged", function(weapon)
  words.integer("threat", weapon.threat, LOWEST_THREAT, 20)
end)
