---@type Effect
return {
  name = "Ray of Enfeeblement",
  icon = "🥀",
  description = "A penalty to Str: give the roll as penalty.",
  tags = { "spell" },
  duration = "1 round",
  stacking = "strongest",
  strongest_by = "penalty",
  fields = { penalty = 4 },
  modifiers = {
    {
      stat = "str",
      add = function(effect)
        return -math.abs(effect.penalty)
      end,
    },
  },
}
