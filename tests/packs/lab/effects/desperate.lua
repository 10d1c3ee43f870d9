---@type Effect
return {
  name = "Desperate",
  modifiers = {
    {
      stat = "might",
      add = function(_, bearer)
        return bearer.hp <= 50 and 4 or nil
      end,
    },
  },
}
