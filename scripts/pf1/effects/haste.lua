---@type Effect
return {
  name = "Haste",
  icon = "⚡",
  description = "+1 on attacks, +1 dodge bonus to AC and Reflex, up to 30 feet more speed, and an extra attack.",
  tags = { "spell" },
  duration = "5 rounds",
  stacking = "strongest",
  modifiers = {
    { stat = "attack", add = 1 },
    { stat = "ac", add = 1, type = "dodge" },
    { stat = "ref", add = 1, type = "dodge" },
    {
      stat = "speed",
      type = "enhancement",
      add = function(_, target)
        return math.min(target:base("speed"), 30)
      end,
    },
  },
}
