-- A journey that takes time. The traveller stays in the old place until it is over.
local journeys = require("travel.lib.journeys")

---@type Effect
return {
  name = "Travelling",
  icon = "🚶",
  description = "On the way to another place.",
  tags = { "passing", "unannounced" },
  bearers = "character",
  duration = "1m",
  stacking = "refresh",
  blocks = "all",
  allows = { "self", "speech", "halt" },
  fields = { to = false },

  -- One who is drawn into a fight must be able to act in it.
  on_turn_start = function(effect, traveller)
    traveller:tell("Your journey is cut short.")
    effect:remove()
  end,

  on_remove = function(effect, traveller, reason)
    if reason ~= "expired" or not effect.to then
      return
    elseif traveller.encounter or traveller:blocked_by("action") then
      return traveller:tell("Your journey is cut short.")
    end
    journeys.arrive(traveller, effect.to)
  end,
}
