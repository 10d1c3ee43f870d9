-- Bonus types, and which of them stack.
local bonuses = {}

--- A stat's `stacking`. Of every type that is not here, only the highest counts.
---@type table<string, "add"|"highest">
bonuses.STACKING = { ability = "add", circumstance = "add", dodge = "add", racial = "add" }

local SPELLINGS = { armour = "armor", naturalarmor = "natural", naturalarmour = "natural" }
-- translate: all
local TYPES = {
  "ability",
  "alchemical",
  "armor",
  "circumstance",
  "competence",
  "cover",
  "curse",
  "deflection",
  "dodge",
  "enhancement",
  "haste",
  "inherent",
  "insight",
  "luck",
  "morale",
  "natural",
  "posture",
  "profane",
  "racial",
  "resistance",
  "sacred",
  "shield",
  "size",
  "unseen",
}

--- The pack's spelling of a type, so that `Armour` does not stack with `armor`.
---@param typed string
---@return string
function bonuses.spelling(typed)
  local folded = game.fold(typed)
  return SPELLINGS[folded] or game.means(typed, TYPES) or folded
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

--- Stats that go into one roll, such as a wielder's and a weapon's: a type that several have counts once.
---@param ... Explanation
---@return number
function bonuses.combine(...)
  local parts, rest = {}, 0
  for _, explanation in ipairs({ ... }) do
    table.move(explanation.parts, 1, #explanation.parts, #parts + 1, parts)
    rest = rest + explanation.total - bonuses.sum(explanation.parts)
  end
  return rest + bonuses.sum(parts)
end

return bonuses
