local afflictions = require("tracker.lib.afflictions")

local DC_PER_DOSE = 2

--- Another dose takes the place of the last, with a higher DC and half as long again to run.
---@param dose EffectInstance
---@param target Character
local function add_up(dose, target)
  for _, earlier in ipairs(target:effects(dose.definition)) do
    if earlier ~= dose and earlier.damage == dose.damage and earlier.condition == dose.condition then
      dose.dc, dose.bouts = math.max(earlier.dc, dose.dc) + DC_PER_DOSE, earlier.bouts
      dose.times = earlier.times + math.floor(dose.times / 2)
      dose.has_struck = earlier.has_struck
      earlier:remove()
    end
  end
end

---@type Effect
return {
  like = "tracker:affliction",
  name = "Poison",
  icon = "☠️",
  description = "Calls for a save at each bout. Each further dose adds 2 to the DC and half to the bouts.",
  tags = { "affliction", "poison" },
  fields = { save = "fort" },
  on_apply = function(effect, target)
    add_up(effect, target)
    afflictions.begin(effect, target)
  end,
}
