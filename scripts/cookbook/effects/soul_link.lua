---@type Effect
return {
  name = "Soul Link",
  tags = { "magic" },
  max_stacks = 1,
  ends_on = "source_dies",
  on_damage = {
    effects = false,
    run = function(effect, _, hit)
      if effect.source then
        local share = math.floor(hit.amount / 2)
        hit.amount = hit.amount - share
        effect.source:damage(share)
      end
    end,
  },
}
