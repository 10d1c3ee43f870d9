-- For packs that require it. Stamina is a pool, so `character:gain` and `character:pay` do the same.
local stamina = { FULL = 100 }

--- Does nothing: the pool keeps its own timer.
---@param _ Character
function stamina.keep_recovering(_) end

--- Stays between empty and full, and returns the change that was made.
---@param character Character
---@param amount number
---@return number
function stamina.add(character, amount)
  return character:gain("stamina", amount)
end

--- Refuses the command if there is not enough.
---@param character Character
---@param cost number
function stamina.spend(character, cost)
  character:pay("stamina", cost)
end

return stamina
