-- Bonus types, and which of them stack.
local bonuses = {}

--- A stat's `stacking`. Of every type that is not here, only the highest counts.
---@type table<string, "add"|"highest">
bonuses.STACKING = { ability = "add", circumstance = "add", dodge = "add", racial = "add" }

local SPELLINGS = { armour = "armor", naturalarmor = "natural", naturalarmour = "natural" }

--- The pack's spelling of a type, so that `Armour` does not stack with `armor`.
---@param typed string
---@return string
function bonuses.spelling(typed)
  local folded = game.fold(typed)
  return SPELLINGS[folded] or folded
end

--- The amount of a modifier whose effect has a `bonus` field.
---@param effect EffectInstance
---@return number
function bonuses.of_effect(effect)
  return effect.bonus
end

--- The sum of parts under the stacking rules.
---@param parts Part[]
---@return number
function bonuses.sum(parts)
  local sum, best, worst = 0, {}, {}
  for _, part in ipairs(parts) do
    local amount, kind = not part.ignored and part.add or 0, part.type
    if kind and not bonuses.STACKING[kind] then
      local counted = amount > 0 and best or worst
      local before = counted[kind] or 0
      counted[kind] = math.abs(amount) > math.abs(before) and amount or before
      amount = counted[kind] - before
    end
    sum = sum + amount
  end
  return sum
end

--- Two stats that go into one roll, such as a wielder's and a weapon's: a type that both have counts once.
---@param first Explanation
---@param second Explanation
---@return number
function bonuses.combine(first, second)
  local parts = {}
  for _, explanation in ipairs({ first, second }) do
    for _, part in ipairs(explanation.parts) do
      table.insert(parts, part)
    end
  end
  local overlap = bonuses.sum(first.parts) + bonuses.sum(second.parts) - bonuses.sum(parts)
  return first.total + second.total - overlap
end

return bonuses
