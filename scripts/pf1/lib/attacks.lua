-- The numbers and rolls of one attack.
local abilities = require("pf1.lib.abilities")
local bonuses = require("pf1.lib.bonuses")
local d20 = require("pf1.lib.d20")
local defense = require("pf1.lib.defense")

local attacks = {}

local UNARMED_DICE = "1d3"
local BLIND_MISS_CHANCE = 50
local MANEUVER_ON_STUNNED = 4

---@class Attack
---@field attacker Character
---@field target Character
---@field weapon ItemInstance?
---@field stat "melee"|"ranged"|"cmb"
---@field touch boolean

---@param attack Attack
---@param stat string
---@return number
local function with_weapon(attack, stat)
  if attack.weapon == nil then
    return attack.attacker:stat(stat)
  end
  local own = bonuses.combine(attack.attacker:explain(stat), attack.weapon:explain(stat))
  -- A group hands on its modifiers but not its base.
  return own + (stat == "damage" and 0 or attack.weapon:base("attack"))
end

--- The sum of the counted parts of a stat that pass a test.
---@param character Character
---@param stat string
---@param test fun(part: Part): boolean
---@return number
local function share(character, stat, test)
  local sum = 0
  for _, part in ipairs(character:explain(stat).parts) do
    if not part.ignored and test(part) then
      sum = sum + part.add
    end
  end
  return sum
end

---@param part Part
---@return boolean
local function is_for_being_unseen(part)
  return part.type == "unseen"
end

---@param attack Attack
---@return number
function attacks.bonus(attack)
  local bonus = with_weapon(attack, attack.stat)
  if attack.target:has("blinded") then
    bonus = bonus - share(attack.attacker, attack.stat, is_for_being_unseen)
  end
  if attack.stat == "cmb" and attack.target:has("stunned") then
    bonus = bonus + MANEUVER_ON_STUNNED
  end
  return bonus
end

--- What the attack must reach, and the stat that it goes by.
---@param attack Attack
---@return number
---@return string
function attacks.defense(attack)
  local target = attack.target
  local stat = attack.stat == "cmb" and "cmd" or "ac_" .. attack.stat
  local value = target:stat(stat)
  if attack.touch then
    -- What being prone or helpless does to AC against this kind of attack holds for a touch too.
    stat, value = "touch", target:stat("touch") + value - target:stat("ac")
  end
  if attack.attacker:has("invisible") and target:stat("uncanny_dodge") <= 0 then
    value = value - share(target, stat, defense.needs_dex)
  end
  return value, stat
end

---@param attack Attack
---@return number
function attacks.miss_chance(attack)
  return math.max(
    attack.target:stat("miss_chance"),
    attack.attacker:has("blinded") and BLIND_MISS_CHANCE or 0
  )
end

--- The lowest roll that threatens, and what a critical hit multiplies damage by.
---@param weapon ItemInstance?
---@return integer
---@return integer
function attacks.critical(weapon)
  if weapon == nil or weapon:has("broken") then
    return 20, 2
  end
  local range = (21 - weapon.threat) * (weapon:has_tag("keen") and 2 or 1)
  return 21 - range, weapon.multiplier
end

---@param attack Attack
---@return D20Roll
function attacks.roll(attack)
  return d20.roll(attacks.bonus(attack), (attacks.defense(attack)))
end

--- `damage` holds Str once. A ranged or touch attack takes none, and two hands half as much again.
---@param attack Attack
---@return number
function attacks.damage_bonus(attack)
  local bonus, str = with_weapon(attack, "damage"), abilities.modifier(attack.attacker, "str")
  local weapon = attack.weapon
  if weapon and (weapon.ranged or weapon.touch) then
    return bonus - str
  elseif weapon and weapon.two_handed and str > 0 then
    return bonus + math.floor(str / 2)
  end
  return bonus
end

---@param attack Attack
---@param multiplier integer
---@return integer damage At least 1.
---@return string shown
function attacks.roll_damage(attack, multiplier)
  local weapon, bonus, terms = attack.weapon, attacks.damage_bonus(attack), {}
  local dice = (weapon and weapon.dice or UNARMED_DICE) .. (bonus ~= 0 and string.format("%+d", bonus) or "")
  for _ = 1, multiplier do
    table.insert(terms, dice)
  end
  for _, effect in ipairs(weapon and weapon:effects() or {}) do
    if effect.fields.extra_dice and not effect.dormant then
      table.insert(terms, effect.extra_dice)
    end
  end
  local total, roll = game.roll(table.concat(terms, "+"))
  return math.max(total, 1), roll.shown
end

return attacks
