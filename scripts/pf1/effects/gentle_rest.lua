-- rules/landing.lua sets `asleep`, since only it sees the target as it was before the touch.
---@type Effect
return {
  name = "Gentle Rest",
  icon = "🕊️",
  description = "Staggers. One who is staggered already falls asleep instead.",
  tags = { "spell", "hostile" },
  duration = "1 round",
  stacking = "independent",
  fields = { asleep = false },
  implies = {
    {
      effect = "staggered",
      when = function(effect)
        return not effect.asleep
      end,
    },
    {
      effect = "asleep",
      when = function(effect)
        return effect.asleep
      end,
    },
  },
}
