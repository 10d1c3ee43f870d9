-- The numbers and rolls of one attack.
local abilities = require("pf1.lib.abilities")
local bonuses = require("pf1.lib.bonuses")
local boosts = require("tracker.lib.boosts")
local d20 = require("pf1.lib.d20")
local damage = require("tracker.lib.damage")
local defense = require("pf1.lib.defense")
local feats = require("pf1.lib.feats")
local sheet = require("pf1.lib.sheet")
local swings = require("pf1.lib.swings")
local terms = require("tracker.lib.terms")
local weapons = require("tracker.lib.weapons")

local attacks = {}

local UNARMED_DICE = "1d3"
local BLIND_MISS_CHANCE = 50
local MANEUVER_ON_STUNNED = 4
local SECONDARY_PENALTY = -5
local DAMAGE_PER_STEP = 2

-- What a weapon counts as against DR, from each enhancement bonus on.
local QUALITIES =
  { magic = 1, cold_iron = 3, silver = 3, adamantine = 4, chaotic = 5, evil = 5, good = 5, lawful = 5 }

---@class Attack
---@field attacker Character
---@field target Character
---@field weapon ItemInstance?
---@field stat "melee"|"ranged"|"cmb"
---@field touch boolean
---@field modifier? number Of this attack alone, such as an iterative's penalty.
---@field add? string|number What the command adds.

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

---@param weapon ItemInstance?
---@return "melee"|"ranged"
function attacks.stat_of(weapon)
  return weapon and weapon.ranged and "ranged" or "melee"
end

---@param weapon ItemInstance?
---@return number
local function secondary_penalty(weapon)
  return weapon and weapon.secondary and SECONDARY_PENALTY or 0
end

--- The bonus with a weapon as a sheet has it, before effects.
---@param owner Character
---@param weapon ItemInstance
---@return number
function attacks.usual_bonus(owner, weapon)
  local own = weapon:base("attack") + weapon:base("enhancement") + secondary_penalty(weapon)
  return sheet.total(owner, attacks.stat_of(weapon)) + own
end

--- As it stands now, whoever the target is.
---@param attack Attack
---@return number
function attacks.own_bonus(attack)
  return with_weapon(attack, attack.stat) + secondary_penalty(attack.weapon) + (attack.modifier or 0)
end

---@param attack Attack
---@return number
function attacks.bonus(attack)
  local bonus = attacks.own_bonus(attack)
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
    attack.stat == "ranged" and attack.target:stat("shots_astray") or 0,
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
  local dice = boosts.take(attack.attacker, { "attack", attack.stat }, attack.add)
  return d20.roll(attacks.bonus(attack), attacks.defense(attack), dice)
end

--- How much of Str and of Power Attack goes into a weapon's damage.
---@param weapon (ItemInstance|WeaponSpec)?
---@return number
local function leverage(weapon)
  if weapon == nil then
    return 1
  elseif weapon.touch or weapon.ranged and not weapon.thrown then
    return 0
  end
  return (weapon.off_hand or weapon.secondary) and 0.5 or weapon.two_handed and 1.5 or 1
end

--- What a Str modifier adds to a weapon's damage. A penalty counts in full wherever Str counts at all.
---@param str integer
---@param weapon (ItemInstance|WeaponSpec)?
---@return integer
function attacks.from_str(str, weapon)
  local factor = leverage(weapon)
  return (str > 0 or factor == 0) and math.floor(str * factor) or str
end

--- What is added to a weapon's dice as a sheet has it, before effects.
---@param owner Character
---@param weapon ItemInstance
---@return number
function attacks.usual_damage(owner, weapon)
  local own = owner:base("damage") + weapon:base("damage") + weapon:base("enhancement")
  return own + attacks.from_str(abilities.modifier_of(owner:base("str")), weapon)
end

--- As it stands now. The stat `damage` holds Str once.
---@param attack Attack
---@return number
function attacks.damage_bonus(attack)
  local attacker, weapon = attack.attacker, attack.weapon
  local str, factor = abilities.modifier(attacker, "str"), leverage(weapon)
  local bonus = with_weapon(attack, "damage") - str + attacks.from_str(str, weapon)
  local is_ranged = attacks.stat_of(weapon) == "ranged"
  if not attack.touch and attacker:has(is_ranged and "deadly_aim" or "power_attack") then
    bonus = bonus + math.floor(DAMAGE_PER_STEP * feats.steps(attacker) * (is_ranged and 1 or factor))
  end
  return bonus
end

--- The weapon's dice and bonus so many times, and then the extra dice once.
---@param attack Attack
---@param multiplier integer
---@param extra string[]
---@return DamageRoll
function attacks.roll_parts(attack, multiplier, extra)
  local weapon, roll, bonus, qualities = attack.weapon, damage.none(), attacks.damage_bonus(attack), {}
  for _ = 1, weapon and weapon.dice == "" and 0 or multiplier do
    damage.add(roll, weapon and weapon.dice or UNARMED_DICE, bonus)
  end
  for _, dice in ipairs(extra) do
    damage.add(roll, dice)
  end
  for quality, from in pairs(QUALITIES) do
    qualities[#qualities + 1] = weapon and weapon:stat("enhancement") >= from and quality or nil
  end
  -- So that a defence can be against shots alone.
  qualities[#qualities + 1] = attack.stat == "melee" and "melee" or nil
  if roll.parts[1] and not (weapon and weapon.touch and next(roll.parts[1].types) == nil) then
    damage.of_weapon(roll, qualities)
  end
  return roll
end

--- Kept for packs that want only the total.
---@param attack Attack
---@param multiplier integer
---@return number damage At least 1.
---@return string shown
function attacks.roll_damage(attack, multiplier)
  local roll = attacks.roll_parts(attack, multiplier, weapons.extra_dice(attack.weapon))
  return math.max(damage.total(roll), 1), table.concat(roll.shown, " + ")
end

--- Such as `+11/+6 (1d8+4/19-20)`.
---@param owner Character
---@param weapon ItemInstance
---@return Text
function attacks.describe(owner, weapon)
  local attack = {
    attacker = owner,
    target = owner,
    weapon = weapon,
    stat = attacks.stat_of(weapon),
    touch = weapon.touch,
  }
  local bonuses_shown, bonus, threat, multiplier = {}, attacks.damage_bonus(attack), attacks.critical(weapon)
  for position, penalty in ipairs(swings.penalties(owner, weapon)) do
    bonuses_shown[position] = string.format("%+d", attacks.own_bonus(attack) + penalty)
  end
  ---@type any[]
  local details = {
    weapon.dice == "" and game.text("no damage")
      or terms.within(weapon.dice .. (bonus ~= 0 and string.format("%+d", bonus) or "")),
  }
  details[#details + 1] = threat < 20 and game.text("{threat}-20", { threat = threat }) or nil
  details[#details + 1] = multiplier ~= 2 and game.text("×{multiplier}", { multiplier = multiplier }) or nil
  return weapons.figures(weapon, table.concat(bonuses_shown, "/"), details)
end

return attacks
