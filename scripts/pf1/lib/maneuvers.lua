-- The combat maneuvers, and what counts for them.
local grappling = require("tracker.lib.grappling")

local maneuvers = {}

local GRAPPLED_PENALTY, HOLDING_BONUS = -2, 5

--- Being grappled does not count against grappling or getting away, and a hold is easier to keep.
---@param kind string
---@param attacker Character
---@param target Character
---@return number
function maneuvers.modifier(kind, attacker, target)
  local is_wrestling = kind == "grapple"
    or kind == "escape"
    or kind == "maneuver" and #grappling.holds_of(target, attacker) > 0
  local is_penalized = attacker:has("grappled") and not attacker:has("pinned")
  local is_holding = kind == "grapple" and #grappling.holds_of(attacker, target) > 0
  return (is_wrestling and is_penalized and -GRAPPLED_PENALTY or 0) + (is_holding and HOLDING_BONUS or 0)
end

--- What each does when it succeeds.
maneuvers.OUTCOMES = grappling.outcomes("pf1", true)
maneuvers.OUTCOMES.maneuver = function() end

return maneuvers
