local arming = require("tracker.lib.arming")
local words = require("tracker.lib.words")

local LOWEST_THREAT, HIGHEST_MULTIPLIER, MOST_TIMES = 2, 6, 20

local DETAILS =
  "bonus, enhancement, attack, damage, threat, multiplier, times, extra, rider; two_handed, ranged and the like"

return arming.command(DETAILS, function(weapon)
  if weapon.threat % 1 ~= 0 or weapon.threat < LOWEST_THREAT or weapon.threat > 20 then
    game.refuse("threat is the lowest roll that threatens, from {low} to 20.", { low = LOWEST_THREAT })
  end
  words.integer("multiplier", weapon.multiplier, 1, HIGHEST_MULTIPLIER)
  words.integer("times", weapon.times, 1, MOST_TIMES)
end)
