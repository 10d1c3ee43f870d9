-- Plays one attack out: the rolls in their order, and what the table is told.
local attacks = require("pf1.lib.attacks")
local damage = require("tracker.lib.damage")
local defences = require("tracker.lib.defences")
local health = require("core.lib.health")
local maneuvers = require("pf1.lib.maneuvers")
local permissions = require("tracker.lib.permissions")
local recovery = require("tracker.lib.recovery")
local report = require("tracker.lib.report")
local saves = require("pf1.lib.saves")
local swings = require("pf1.lib.swings")
local weapons = require("tracker.lib.weapons")
local words = require("tracker.lib.words")
local wounds = require("tracker.lib.wounds")

local blows = {}

local COUP_DE_GRACE_DC, GRAB_BONUS = 10, 4
-- translate: keywords
local SHOT_PRONE = { "crossbow", "shuriken" }

--- A line that names neither side still gives away that a hidden one is there.
---@param attack Attack
---@param line Text
---@return Text
local function unless_hidden(attack, line)
  return (attack.attacker.hidden or attack.target.hidden) and game.secret(line) or line
end

---@param attack Attack
---@param purpose string
---@param lines Lines
---@return D20Roll
local function roll_against_defense(attack, purpose, lines)
  local roll, value, stat = attacks.roll(attack), attacks.defense(attack)
  local values = {
    purpose = game.text(purpose),
    face = roll.face,
    bonus = roll.bonus,
    total = roll.total,
    defense = game.definition("stat", stat),
    value = value,
    outcome = game.text(roll.passed and "hit" or "miss"),
  }
  local line =
    game.text("🎲 {purpose}: {face}{bonus} = {total}, **{outcome}** ({defense}: {value}).", values)
  if health.is_secret(attack.attacker) then
    line = game.secret(line, game.text("🎲 {purpose}: {face} on the die, **{outcome}**.", values))
  elseif health.is_secret(attack.target) then
    line = game.secret(line, game.text("🎲 {purpose}: {face}{bonus} = {total}, **{outcome}**.", values))
  end
  table.insert(lines, unless_hidden(attack, line))
  return roll
end

--- A roll to hit, for the event `pf1:aimed`. An effect on the target may take the hit away.
---@class Aim
---@field attacker Character
---@field hits boolean
---@field short_by number How far a miss fell below the defense.
---@field lines Lines

--- Rolls to hit, then any miss chance, then to confirm a threat.
---@param attack Attack
---@param lines Lines
---@return integer? multiplier Nil for a miss.
local function roll_to_hit(attack, lines)
  if attack.weapon and attack.weapon.automatic then
    return 1
  end
  local roll = roll_against_defense(attack, attack.stat == "cmb" and "Maneuver" or "Attack", lines)
  local chance = roll.passed and attacks.miss_chance(attack) or 0
  if chance > 0 then
    local values = { chance = chance, face = game.roll("d%") }
    values.outcome = game.text(values.face <= chance and "it misses after all" or "the hit stands")
    local line = game.text("🎲 {chance}% miss chance: {face}, {outcome}.", values)
    table.insert(lines, unless_hidden(attack, line))
    if values.face <= chance then
      return nil
    end
  end
  local short_by = roll.passed and 0 or attacks.defense(attack) - roll.total
  local aim = { attacker = attack.attacker, hits = roll.passed, short_by = short_by, lines = lines }
  game.emit("pf1:aimed", attack.target, aim)
  if not aim.hits then
    return nil
  end
  local threat, multiplier = attacks.critical(attack.weapon)
  local threatens = attack.stat ~= "cmb"
    and roll.face >= threat
    and not defences.is_immune(attack.target, "critical")
  return threatens and roll_against_defense(attack, "Confirming the critical", lines).passed and multiplier
    or 1
end

blows.roll_to_hit = roll_to_hit

--- Whether the target is flanked or has lost its Dex, and can be seen well enough.
---@param attack Attack
---@return boolean
local function is_off_guard(attack)
  local attacker, target = attack.attacker, attack.target
  local is_unseen = attacker:has("invisible") and target:stat("uncanny_dodge") <= 0
  local is_flanked = attack.stat == "melee" and attacker:has("flanking")
  return (is_flanked or is_unseen or target:has_tag("denies_dex")) and attacks.miss_chance(attack) == 0
end

---@param attack Attack
---@param multiplier integer
---@param extra string[]
---@param is_sneak boolean? Whether the command says so.
---@param lines Lines
---@return Landing
local function land(attack, multiplier, extra, is_sneak, lines)
  local weapon, sneak = attack.weapon, attack.attacker:stat("sneak_attack")
  if sneak > 0 and (is_sneak or is_off_guard(attack)) then
    table.insert(extra, string.format("%dd6[precision]", sneak))
  end
  local roll = attacks.roll_parts(attack, multiplier, extra)
  local hit = {
    kind = "attack",
    source = attack.attacker,
    is_melee = attack.stat == "melee",
    nonlethal = weapon == nil or weapon.nonlethal,
    magic = weapon ~= nil and weapon:stat("enhancement") > 0,
  }
  if #roll.parts == 0 then
    return { roll = roll, hit = hit }
  end
  -- Penalties cannot take a hit below 1, but that 1 is nonlethal.
  if damage.total(roll) < 1 then
    roll.parts, hit.nonlethal =
      { { amount = 1, types = roll.parts[1].types, score = roll.parts[1].score } }, true
  end
  local values = damage.values(roll)
  values.label = game.text(multiplier > 1 and "Critical damage" or "Damage")
  local line = game.text("🎲 {label}: {shown} = **{total}**.", values)
  if health.is_secret(attack.attacker) then
    line = game.secret(line, game.text("{label}: **{total}**.", values))
  end
  table.insert(lines, unless_hidden(attack, line))
  return { roll = roll, hit = hit }
end

--- Without a weapon, only a plain melee attack deals damage: an unarmed strike.
---@param attack Attack
---@param extra fun(): string[]
---@param is_sneak boolean?
---@param lines Lines
---@return Landing?
local function plain_attack(attack, extra, is_sneak, lines)
  local template = attack.weapon and "⚔️ {attacker} attacks {target} with {weapon}."
    or "⚔️ {attacker} attacks {target}."
  table.insert(lines, game.text(template, attack))
  local multiplier = roll_to_hit(attack, lines)
  local is_unarmed_strike = attack.stat == "melee" and not attack.touch
  if multiplier and attack.stat ~= "cmb" and (attack.weapon or is_unarmed_strike) then
    return land(attack, multiplier, extra(), is_sneak, lines)
  end
  return multiplier and {}
end

--- A certain critical hit, which the target must then save against or die.
---@param attack Attack
---@param extra fun(): string[]
---@param lines Lines
---@return Landing
local function coup_de_grace(attack, extra, lines)
  local target, _, multiplier = attack.target, attacks.critical(attack.weapon)
  local template = attack.weapon and "⚔️ {attacker} deals a coup de grace to {target} with {weapon}."
    or "⚔️ {attacker} deals a coup de grace to {target}."
  table.insert(lines, game.text(template, attack))
  local is_proof = defences.is_immune(target, "critical")
  local landing = land(attack, is_proof and 1 or multiplier, extra(), true, lines)
  function landing.after(taken)
    local can_die = target.exists and target.alive and not is_proof and not recovery.is_regenerating(target)
    if taken > 0 and can_die then
      local passed, line = saves.roll(target, { stat = "fort", dc = COUP_DE_GRACE_DC + taken })
      table.insert(lines, line)
      if not passed then
        target:kill({ source = attack.attacker })
      end
    end
  end
  return landing
end

---@param attacker Character
---@param target Character
---@param args Values
local function check(attacker, target, args)
  local kind, values = args.kind, { attacker = attacker, target = target }
  -- The pinned may still try to escape.
  local is_escape = (kind == "maneuver" or kind == "escape") and attacker:has("pinned")
  permissions.check_able(attacker, is_escape and "action" or "attack")
  if kind == "coup" and not target:has("helpless") then
    game.refuse("A coup de grace needs a helpless target, and {target} is not.", values)
  elseif kind == "escape" and not attacker:has_tag("hold") then
    game.refuse("{attacker} is not grappled.", values)
  elseif args.full and (kind == "coup" or maneuvers.OUTCOMES[kind]) then
    game.refuse("A maneuver or a coup de grace is one attack. Leave out full.")
  elseif args.full and attacker:has("staggered") then
    game.refuse("{attacker} is staggered, and cannot make a full attack.", values)
  end
end

---@param attack Attack
local function check_weapon(attack)
  local attacker, weapon = attack.attacker, attack.weapon
  if weapon == nil then
    return
  end
  local name = game.fold(words.in_english(weapon.name, SHOT_PRONE))
  local works_prone = name:find("crossbow", 1, true) or name:find("shuriken", 1, true) or weapon.touch
  if attack.stat == "ranged" and attacker:has("prone") and not works_prone then
    game.refuse("{attacker} is prone, and can shoot only a crossbow or shuriken.", { attacker = attacker })
  elseif weapon.two_handed and not weapon.natural and attacker:has("grappled") then
    game.refuse("{attacker} is grappled, and cannot use two hands.", { attacker = attacker })
  end
end

---@param blow Blow
---@param kind string?
---@return Attack
local function attack_of(blow, kind)
  local weapon, is_maneuver = blow.weapon, maneuvers.OUTCOMES[kind] ~= nil
  return {
    attacker = blow.attacker,
    target = blow.target,
    weapon = weapon,
    stat = is_maneuver and "cmb" or swings.STATS[kind] or attacks.stat_of(weapon),
    touch = swings.TOUCHES[kind] or not is_maneuver and weapon ~= nil and weapon.touch,
    modifier = blow.penalty
      + (kind and is_maneuver and maneuvers.modifier(kind, blow.attacker, blow.target) or 0),
    add = blow.args.add,
  }
end

---@param blow Blow
---@return Landing?
local function strike(blow)
  local kind, lines = blow.args.kind, blow.lines
  local attack = attack_of(blow, kind)
  check_weapon(attack)
  if blow.args.sneak and blow.attacker:stat("sneak_attack") == 0 then
    game.refuse("{attacker} has no sneak attack. /set NAME sneak_attack=4 gives 4d6.", attack)
  elseif kind == "coup" then
    return coup_de_grace(attack, blow.extra, lines)
  end
  local landing = plain_attack(attack, blow.extra, blow.args.sneak, lines)
  blow.target:cure("ends_on_threat")
  if landing and maneuvers.OUTCOMES[kind] then
    maneuvers.OUTCOMES[kind](blow.attacker, blow.target, lines)
  end
  return landing
end

--- A rider that is a free maneuver.
---@param kind string
---@param purpose string
---@param bonus number
---@return fun(blow: Blow)
local function free_maneuver(kind, purpose, bonus)
  return function(blow)
    local attack = attack_of(blow, kind)
    attack.weapon, attack.add, attack.modifier = nil, nil, attack.modifier - blow.penalty + bonus
    local is_moot = blow.target:has(kind == "trip" and "prone" or "grappled") or blow.target:has("helpless")
    if not is_moot and roll_against_defense(attack, purpose, blow.lines).passed then
      maneuvers.OUTCOMES[kind](blow.attacker, blow.target, blow.lines)
    end
  end
end

local grab = free_maneuver("grapple", "Grab", GRAB_BONUS)

--- A grab ties down the grabber too, so a blow that is struck outside a fight only mentions it.
---@param blow Blow
local function grab_in_a_fight(blow)
  if blow.attacker.encounter then
    grab(blow)
  else
    local values = { attacker = blow.attacker, target = blow.target }
    table.insert(
      blow.lines,
      game.secret(game.text("In a fight, {attacker} would try to grab {target}.", values))
    )
  end
end

--- Only the first of several attacks is unseen.
---@param blow Blow
local function show_itself(blow)
  if blow.attacker.exists and blow.attacker:cure("ends_on_attack") > 0 then
    table.insert(blow.lines, game.text("{attacker} can be seen again.", { attacker = blow.attacker }))
  end
end

---@type AttackRules
blows.RULES = {
  command = "pf1:attack",
  weapon = "pf1:weapon",
  usual_bonus = attacks.usual_bonus,
  describe = attacks.describe,
  usual = swings.usual,
  penalties = swings.penalties,
  together = swings.together,
  joint_penalty = swings.two_weapon_penalty,
  check = check,
  strike = function(blow)
    local landing = strike(blow)
    show_itself(blow)
    return landing
  end,
  riders = { grab = grab, ["grab in a fight"] = grab_in_a_fight, trip = free_maneuver("trip", "Trip", 0) },
}

--- Plays one attack for another pack's command, and tells the table.
---@param ctx Context
---@param attack Attack
---@param play fun(extra: (fun(): string[]), lines: Lines): Landing?
local function play_alone(ctx, attack, play)
  local lines, mark = {}, game.mark()
  local landing = play(function()
    return weapons.extra_dice(attack.weapon)
  end, lines) or {}
  local taken = landing.roll and wounds.deal(attack.target, landing.roll, landing.hit, lines) or 0
  if landing.after then
    landing.after(taken)
  end
  report.send(lines, ctx, mark)
end

---@param ctx Context
---@param attack Attack
function blows.strike(ctx, attack)
  play_alone(ctx, attack, function(extra, lines)
    return plain_attack(attack, extra, false, lines)
  end)
end

---@param ctx Context
---@param attack Attack
function blows.coup_de_grace(ctx, attack)
  play_alone(ctx, attack, function(extra, lines)
    return coup_de_grace(attack, extra, lines)
  end)
end

return blows
