-- Which weapons attack, how often, and at what penalties.
local maneuvers = require("pf1.lib.maneuvers")

local swings = {}

local ITERATIVE_PENALTY, BASE_ATTACK_PER_ITERATIVE, MOST_ITERATIVES = -5, 5, 4
local MAIN_HAND_PENALTY, OFF_HAND_PENALTY, PENALTY_WITH_FEAT, LIGHT_RELIEF = -6, -10, -4, 2

--- The stat of each kind of attack that names one.
swings.STATS = { melee = "melee", ranged = "ranged", ranged_touch = "ranged" }
swings.TOUCHES = { touch = true, ranged_touch = true }

--- The equipped weapon if it suits the kind of attack, or else the first that does. An off hand comes last.
---@param attacker Character
---@param args Values
---@return ItemInstance?
function swings.usual(attacker, args)
  local kind, chosen = args.kind, nil
  for _, weapon in ipairs(maneuvers.OUTCOMES[kind] and {} or attacker:items("weapon")) do
    local suits = kind == nil
      or (weapon.ranged == (swings.STATS[kind] == "ranged") and (weapon.touch or not swings.TOUCHES[kind]))
    local is_better = chosen == nil
      or not weapon.off_hand and (weapon.equipped or chosen.off_hand and not weapon.ranged)
    if suits and is_better then
      chosen = weapon
    end
  end
  return chosen
end

--- A natural attack brings all the others. A melee weapon brings the secondary attacks, and an off hand that is free.
---@param attacker Character
---@param usual ItemInstance?
---@return ItemInstance[]
function swings.together(attacker, usual)
  local found = { usual }
  if usual == nil or usual.ranged then
    return found
  end
  for _, other in ipairs(attacker:items("weapon")) do
    local joins = other.secondary
      or (usual.natural or usual.secondary) and other.natural
      or not (usual.natural or usual.two_handed) and other.off_hand
    if joins and other ~= usual and not other.ranged then
      table.insert(found, other)
    end
  end
  return found
end

--- What fighting with two weapons costs one of those that attack together.
---@param attacker Character
---@param weapon ItemInstance
---@param together ItemInstance[]
---@return number
function swings.two_weapon_penalty(attacker, weapon, together)
  local off_hand
  for position = 2, #together do
    off_hand = off_hand or together[position].off_hand and together[position]
  end
  if not off_hand or weapon.natural or weapon.secondary then
    return 0
  end
  local penalty = weapon.off_hand and OFF_HAND_PENALTY or MAIN_HAND_PENALTY
  return (attacker:stat("two_weapon_fighting") > 0 and PENALTY_WITH_FEAT or penalty)
    + (off_hand.light and LIGHT_RELIEF or 0)
end

--- How many attacks a base attack gives.
---@param bab number
---@return number
function swings.by_base_attack(bab)
  return math.clamp(math.ceil(bab / BASE_ATTACK_PER_ITERATIVE), 1, MOST_ITERATIVES)
end

--- How many attacks it makes at ever lower bonuses.
---@param attacker Character
---@param weapon ItemInstance?
---@return number
local function iteratives(attacker, weapon)
  if weapon and weapon.off_hand then
    return attacker:stat("two_weapon_fighting")
  elseif weapon and (not weapon.iterative or weapon.natural or weapon.secondary or weapon.touch) then
    return 0
  end
  return swings.by_base_attack(attacker:stat("bab"))
end

--- One for each attack that a weapon gets in a full attack.
---@param attacker Character
---@param weapon ItemInstance?
---@return number[]
function swings.penalties(attacker, weapon)
  local penalties, count = {}, iteratives(attacker, weapon)
  local is_rapid = weapon and weapon.ranged and count > 0 and attacker:has("rapid_shot")
  for blow = 1, (weapon and weapon.times or 1) + (is_rapid and 1 or 0) do
    penalties[blow] = 0
  end
  -- A sequence gives the attacks after the first in their place.
  for penalty in (weapon and weapon.fields.sequence or ""):gmatch("/(%-?%d+)") do
    count = 0
    for _ = 1, weapon and weapon.times or 1 do
      table.insert(penalties, tonumber(penalty))
    end
  end
  for further = 1, count - 1 do
    table.insert(penalties, further * ITERATIVE_PENALTY)
  end
  return penalties
end

return swings
