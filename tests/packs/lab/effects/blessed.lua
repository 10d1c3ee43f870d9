---@type Effect
return {
  name = "Blessed",
  fields = { bonus = 1 },
  modifiers = {
    {
      stat = "saves",
      type = "morale",
      add = function(effect)
        return effect.bonus
      end,
    },
  },
}
