---@type Effect
return {
  name = "Paladin",
  stacking = "ignore",
  aura = {
    effect = "courage",
    to = function(_, other)
      return other.player ~= nil
    end,
  },
}
