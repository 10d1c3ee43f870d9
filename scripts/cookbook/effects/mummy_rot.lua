---@type Effect
return {
  name = "Mummy Rot",
  bearers = "character",
  tags = { "debuff" },
  secret = true,
  stacking = "ignore",
  on_tick = { damage = 1 },
  events = {
    ["cookbook:rest"] = function(effect, target)
      if effect.secret then
        effect.secret = false
        target:tell("At rest, you know the signs: it is {effect}.", { effect = effect })
      end
    end,
  },
}
