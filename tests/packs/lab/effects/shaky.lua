---@type Effect
return {
  name = "Shaky",
  implies = {
    {
      effect = "flat_footed",
      when = function(_, target)
        return target.hp <= 50
      end,
    },
  },
}
