-- The feats that trade accuracy for something else, by more as base attack grows.
local feats = {}

local BASE_ATTACK_PER_STEP = 4

---@param character Character
---@return integer
function feats.steps(character)
  return 1 + math.floor(character:stat("bab") / BASE_ATTACK_PER_STEP)
end

--- A modifier's amount: so much for each step.
---@param amount number
---@return Amount
function feats.per_step(amount)
  return function(_, bearer)
    return amount * feats.steps(bearer)
  end
end

return feats
