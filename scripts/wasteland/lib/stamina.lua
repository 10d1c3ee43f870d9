-- Stamina is a base stat. Its timer runs only while some is missing, so the rested cost nothing.
local stamina = { FULL = 100 }

---@param character Character
function stamina.keep_recovering(character)
  if character:base("stamina") < stamina.FULL and character:timer("recover") == nil then
    character:set_timer("recover")
  end
end

--- Stays between empty and full, and returns the change that was made.
---@param character Character
---@param amount number
---@return number
function stamina.add(character, amount)
  local before = character:base("stamina")
  local after = math.max(0, math.min(stamina.FULL, before + amount))
  character:set_base("stamina", after)
  stamina.keep_recovering(character)
  return after - before
end

--- Refuses the command if there is not enough.
---@param character Character
---@param cost number
function stamina.spend(character, cost)
  local left = character:stat("stamina")
  if left < cost then
    game.refuse(
      "😮‍💨 You are too tired: that takes {cost} stamina, and you have {left}. Eat, or rest: 1 returns every {period}.",
      { cost = cost, left = left, period = settings.stamina_every },
      { buttons = { { label = "🍴 Eat", command = "eat" } } }
    )
  end
  stamina.add(character, -cost)
end

return stamina
