---@type Effect
return {
  name = "Thorns",
  tags = { "magic" },
  stacking = "ignore",
  after_damage = {
    effects = false,
    run = function(_, target, hit)
      if hit.source then
        hit.source:tell("The thorns of {name} prick you.", { name = target })
        hit.source:damage(3, { source = target })
      end
    end,
  },
}
