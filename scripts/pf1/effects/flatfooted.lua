---@type Effect
return {
  name = "Flat-footed",
  icon = "🦶",
  description = "No Dex or dodge bonus to AC and CMD, and no attacks of opportunity without Combat Reflexes.",
  tags = { "condition", "denies_dex" },
  stacking = "strongest",
  fields = { until_first_turn = false },
  modifiers = {
    {
      stat = "aoo",
      at_most = function(_, target)
        return target:stat("combat_reflexes") <= 0 and 0 or nil
      end,
    },
  },
}
