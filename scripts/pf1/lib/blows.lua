-- Plays an attack out: the rolls in their order, what the table is told, and the damage.
local attacks = require("pf1.lib.attacks")
local health = require("core.lib.health")
local report = require("tracker.lib.report")
local saves = require("pf1.lib.saves")
local targets = require("core.lib.targets")

local blows = {}

local COUP_DE_GRACE_DC = 10

--- A line that names neither side still gives away that a hidden one is there.
---@param attack Attack
---@param line Text
---@return Text
local function unless_hidden(attack, line)
  return (attack.attacker.hidden or attack.target.hidden) and game.secret(line) or line
end

---@param attack Attack
---@param purpose string
---@param lines Text[]
---@return D20Roll
local function roll_against_defense(attack, purpose, lines)
  local roll, value, stat = attacks.roll(attack), attacks.defense(attack)
  local values = {
    purpose = purpose,
    face = roll.face,
    bonus = roll.bonus,
    total = roll.total,
    defense = game.definition("stat", stat).name,
    value = value,
    outcome = roll.passed and "hit" or "miss",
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

--- Rolls to hit, then any miss chance, then to confirm a threat.
---@param attack Attack
---@param lines Text[]
---@return integer? multiplier Nil for a miss.
local function roll_to_hit(attack, lines)
  local roll = roll_against_defense(attack, attack.stat == "cmb" and "Maneuver" or "Attack", lines)
  if not roll.passed then
    return nil
  end
  local chance = attacks.miss_chance(attack)
  if chance > 0 then
    local values = { chance = chance, face = game.roll("d%") }
    values.outcome = values.face <= chance and "it misses after all" or "the hit stands"
    local line = game.text("🎲 {chance}% miss chance: {face}, {outcome}.", values)
    table.insert(lines, unless_hidden(attack, line))
    if values.face <= chance then
      return nil
    end
  end
  local threat, multiplier = attacks.critical(attack.weapon)
  local threatens = attack.stat ~= "cmb" and roll.face >= threat
  return threatens and roll_against_defense(attack, "Confirming the critical", lines).passed and multiplier
    or 1
end

---@param ctx Context
---@param attack Attack
---@param multiplier integer
---@param lines Text[] Those so far, which are told before the damage lands.
---@return integer taken
local function wound(ctx, attack, multiplier, lines)
  local weapon, taken = attack.weapon, 0
  local amount, shown = attacks.roll_damage(attack, multiplier)
  local values = { label = multiplier > 1 and "Critical damage" or "Damage", shown = shown, amount = amount }
  local line = game.text("🎲 {label}: {shown} = **{amount}**.", values)
  if health.is_secret(attack.attacker) then
    line = game.secret(line, game.text("{label}: **{amount}**.", values))
  end
  table.insert(lines, unless_hidden(attack, line))
  ctx:reply(game.report(lines))
  local hit = {
    kind = "attack",
    source = attack.attacker,
    nonlethal = weapon == nil or weapon.nonlethal,
    magic = weapon ~= nil and weapon:stat("enhancement") > 0,
  }
  targets.each(ctx, { attack.target }, function(target)
    local nonlethal = target:stat("nonlethal")
    taken = target:damage(amount, hit)
    if hit.nonlethal and taken == 0 then
      return "{target} takes {taken} nonlethal damage.", { taken = target:stat("nonlethal") - nonlethal }
    end
    return "{target} takes {taken} damage ({health}).", { taken = taken }
  end)
  return taken
end

---@param attack Attack
---@param verb string
---@return Text
local function heading(attack, verb)
  local template = attack.weapon and "⚔️ {attacker} {verb} {target} with {weapon}."
    or "⚔️ {attacker} {verb} {target}."
  return game.text(
    template,
    { attacker = attack.attacker, verb = verb, target = attack.target, weapon = attack.weapon }
  )
end

--- Without a weapon, only a plain melee attack deals damage: an unarmed strike.
---@param ctx Context
---@param attack Attack
function blows.strike(ctx, attack)
  local lines = { heading(attack, "attacks") }
  local multiplier = roll_to_hit(attack, lines)
  local is_unarmed_strike = attack.stat == "melee" and not attack.touch
  if multiplier and attack.stat ~= "cmb" and (attack.weapon or is_unarmed_strike) then
    wound(ctx, attack, multiplier, lines)
  else
    ctx:reply(game.report(lines))
  end
end

--- A certain critical hit, which the target must then save against or die.
---@param ctx Context
---@param attack Attack
function blows.coup_de_grace(ctx, attack)
  local _, multiplier = attacks.critical(attack.weapon)
  local taken = wound(ctx, attack, multiplier, { heading(attack, "deals a coup de grace to") })
  if taken > 0 and attack.target.alive then
    local passed, line = saves.roll(attack.target, { stat = "fort", dc = COUP_DE_GRACE_DC + taken })
    report.send({ line }, ctx)
    if not passed then
      attack.target:kill({ source = attack.attacker })
    end
  end
end

return blows
