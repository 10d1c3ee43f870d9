-- Medicine does not heal the downed, which whoever tries it needs to be told.

---@type Rule
return {
  priority = 10,

  events = {
    ["core:used"] = function(user, _, target)
      if target.exists and target ~= user and target:has("incapacitated") then
        user:tell("😵 {name} is still down. Only smelling salts will help.", { name = target })
      end
    end,
  },
}
