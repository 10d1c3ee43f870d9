---@type Effect
return {
  name = "Lifesteal",
  tags = { "magic" },
  stacking = "ignore",
  after_deal = {
    effects = false,
    run = function(_, dealer, _, hit)
      dealer:heal(hit.amount / 2)
    end,
  },
}
