-- Ability scores and their modifiers.
local abilities = {}

local WORST_MODIFIER = -5

---@param score number
---@return integer
function abilities.modifier_of(score)
  return math.floor((score - 10) / 2)
end

--- As it stands now. Bonuses and penalties each move it by 1 for every full 2 points, but drain lowers the score itself.
---@param character Character
---@param ability string
---@return integer
function abilities.modifier(character, ability)
  local score, base = character:stat(ability), character:base(ability)
  if score == base or score <= 1 then
    return abilities.modifier_of(score)
  end
  local gained = 0
  for _, part in ipairs(character:explain(ability).parts) do
    if part.add and part.add > 0 and not part.ignored then
      gained = gained + part.add
    elseif part.type == "drain" and not part.ignored then
      base = base + part.add
    end
  end
  local lost = base + gained - score
  local modifier = abilities.modifier_of(base) + math.floor(gained / 2) - math.floor(lost / 2)
  return math.max(modifier, WORST_MODIFIER)
end

--- An ability's formula: penalties stop at 1, though an `at_most` can still make it 0.
---@param ability string
---@return fun(bearer: Bearer): Part[]
function abilities.floor(ability)
  return function(bearer)
    return bearer:base(ability) >= 1 and { { label = "under penalties", at_least = 1 } } or {}
  end
end

return abilities
