-- Attack rolls and their damage.
local boosts = require("tracker.lib.boosts")
local charms = require("srd5.lib.charms")
local contests = require("srd5.lib.contests")
local d20 = require("srd5.lib.d20")
local damage = require("tracker.lib.damage")
local damage_types = require("tracker.lib.damage_types")
local defences = require("tracker.lib.defences")
local edges = require("srd5.lib.edges")
local fight = require("tracker.lib.fight")
local health = require("core.lib.health")
local permissions = require("tracker.lib.permissions")
local report = require("tracker.lib.report")
local terms = require("tracker.lib.terms")
local weapons = require("tracker.lib.weapons")
local wounds = require("tracker.lib.wounds")

local attacks = {}

-- translate: all
local OUTCOMES = { hit = "**hits**", miss = "**misses**" }

---@class Strike
---@field attacker Character
---@field target Character
---@field is_near boolean Whether it comes from within 5 feet.
---@field bonus number
---@field edges Edges
---@field damage? string Dice.
---@field weapon? ItemInstance
---@field add? string|number
---@field decoy? { effect: EffectInstance, ac: number } Set by a handler of `srd5:aimed`: an image that draws it.

--- What a weapon adds to one of its wielder's stats.
---@param weapon ItemInstance?
---@param stat "attack"|"damage"
---@return number
local function of_weapon(weapon, stat)
  return weapon and weapon:stat(stat) + weapon:stat("enhancement") or 0
end

---@param strike Strike
---@param values Values
---@return Text
local function attack_line(strike, values)
  values.deed = game.text(
    strike.weapon and "{attacker} attacks {target} with {weapon}" or "{attacker} attacks {target}",
    {
      attacker = strike.attacker,
      target = strike.target,
      weapon = strike.weapon,
    }
  )
  local line = game.text("⚔️ {deed}: {sum} against AC {ac}, {outcome}{reasons}.", values)
  if health.is_secret(strike.attacker) then
    return game.secret(line, game.text("⚔️ {deed}: {dice}, {outcome}{reasons}.", values))
  elseif health.is_secret(strike.target) then
    return game.secret(line, game.text("⚔️ {deed}: {sum}, {outcome}{reasons}.", values))
  end
  return line
end

---@param effect EffectInstance
---@param lines Lines
local function break_image(effect, lines)
  effect.images = effect.images - 1
  local values = { name = effect.bearer, left = effect.images }
  table.insert(lines, game.text("It destroys one of {name}'s images ({left} left).", values))
  if effect.images <= 0 then
    effect:remove()
  end
end

---@param strike Strike
---@param lines Lines
---@return boolean hits
---@return boolean is_critical
local function roll_to_hit(strike, lines)
  local attacker, target, found = strike.attacker, strike.target, strike.edges
  edges.gather(found, attacker, { "attacks" })
  edges.gather(
    found,
    target,
    { "attackers", strike.is_near and "near_attackers" or "far_attackers" },
    edges.OF_TARGET
  )
  game.emit("srd5:aimed", target, strike)
  local roll = d20.roll(found, strike.bonus, boosts.take(attacker, { "attack" }, strike.add))
  local ac = strike.decoy and strike.decoy.ac or target:stat("ac")
  local is_natural = roll.face >= (strike.weapon and strike.weapon.threat or 20)
  local hits = #found.fails == 0 and (is_natural or (roll.face > 1 and roll.total >= ac))
  local is_critical = hits
    and (is_natural or #found.critical > 0)
    and not defences.is_immune(target, "critical")
  local outcome = hits and OUTCOMES.hit or OUTCOMES.miss
  if #found.fails > 0 then
    outcome = "**misses** automatically ({fails})"
  elseif is_critical then
    outcome = is_natural and "a **critical hit**" or "a **critical hit** thanks to {critical}"
  end
  table.insert(
    lines,
    attack_line(strike, {
      dice = roll.dice,
      sum = game.text("{dice} {bonus} = **{total}**", roll),
      ac = ac,
      outcome = game.text(
        outcome,
        { fails = edges.worded(found.fails), critical = edges.worded(found.critical) }
      ),
      reasons = roll.reasons,
    })
  )
  game.emit("srd5:attacked", attacker)
  game.emit("srd5:targeted", target)
  if strike.decoy and hits then
    break_image(strike.decoy.effect, lines)
  end
  return hits and not strike.decoy, is_critical
end

attacks.roll_to_hit = roll_to_hit

---@param strike Strike
---@param is_critical boolean
---@param extra string[]
---@param lines Lines
---@return Landing
local function land(strike, is_critical, extra, lines)
  local attacker, weapon, roll = strike.attacker, strike.weapon, damage.none()
  for position, dice in ipairs({ strike.damage, table.unpack(extra) }) do
    -- Each group of dice twice, with its rerolls and the like. Flat amounts stay single.
    dice = is_critical and dice:gsub("%f[%w]%d*[dD]%d+[%w!<>=]*", "(%0+%0)") or dice
    damage.add(roll, dice, position == 1 and attacker:stat("damage") + of_weapon(weapon, "damage") or nil)
  end
  local told = (weapon == nil or strike.damage ~= weapon.dice) and damage.drop_unknown(roll) or {}
  damage.of_weapon(roll, { weapon and weapon:stat("enhancement") > 0 and "magic" or nil })
  table.insert(told, 1, game.text("Damage: {shown} = **{total}**.", damage.values(roll)))
  local is_secret = health.is_secret(attacker) or attacker.hidden or strike.target.hidden
  table.insert(lines, is_secret and game.secret(game.lines(told)) or game.lines(told))
  local hit = { source = attacker, kind = "attack", critical = is_critical, is_melee = strike.is_near }
  return { roll = roll, hit = hit }
end

--- The dice of a sneak attack, if this hit is one. It comes once a turn, with advantage or when it is called.
---@param blow Blow
---@param found Edges
---@return string?
local function take_sneak_attack(blow, found)
  local attacker, encounter = blow.attacker, blow.attacker.encounter
  local turn = encounter and fight.turn_key(encounter)
  local is_used = blow.args.sneaked == attacker or turn and attacker.data.sneak_turn == turn
  local is_open = blow.args.sneak or #found.advantage > 0 and #found.disadvantage == 0
  if attacker:stat("sneak_attack") == 0 or is_used or not is_open then
    return nil
  end
  attacker.data.sneak_turn, blow.args.sneaked = turn, attacker
  return string.format("%dd6[precision]", attacker:stat("sneak_attack"))
end

---@param blow Blow
---@return Landing?
local function strike(blow)
  local attacker, weapon, args = blow.attacker, blow.weapon, blow.args
  if contests.OUTCOMES[args.range] then
    return contests.play(blow, args.range)
  end
  -- Effects on the stat count for a typed bonus too.
  local own = args.bonus and args.bonus - attacker:base("attack") or of_weapon(weapon, "attack")
  ---@type Strike
  local made = {
    attacker = attacker,
    target = blow.target,
    weapon = weapon,
    is_near = args.range == "melee" or args.range == nil and not (weapon and weapon.ranged),
    bonus = math.floor(attacker:stat("attack") + own),
    edges = edges.new(args),
    damage = args.damage and damage_types.in_english(args.damage) or weapon and weapon.dice,
    add = args.add,
  }
  local hits, is_critical = roll_to_hit(made, blow.lines)
  if not hits or made.damage == nil then
    return hits and {} or nil
  end
  local extra = blow.extra()
  extra[#extra + 1] = take_sneak_attack(blow, made.edges)
  return land(made, is_critical, extra, blow.lines)
end

---@param attacker Character
---@param target Character
---@param args Values
local function check(attacker, target, args)
  permissions.check_able(attacker)
  local _, charm = charms.holds(attacker, target, edges.new(args))
  local values = { name = attacker, target = target }
  if charm and args.range ~= "escape" then
    game.refuse(
      charm.secret and "{name} will not attack {target}."
        or "{name} is charmed by {target}, and will not attack them.",
      values
    )
  elseif args.sneak and attacker:stat("sneak_attack") == 0 then
    game.refuse("{name} has no sneak attack. /set NAME sneak_attack=4 gives 4d6.", values)
  elseif contests.OUTCOMES[args.range] then
    contests.check(attacker, args.range, args)
  end
end

--- The equipped weapon if it suits the range, or else the first that does. Typed dice need none.
---@param attacker Character
---@param args Values
---@return ItemInstance?
local function usual_weapon(attacker, args)
  local chosen, any
  for _, weapon in ipairs(args.damage and {} or attacker:items("srd5:weapon")) do
    local suits = args.range == nil or weapon.ranged == (args.range == "ranged")
    chosen, any = suits and (chosen == nil or weapon.equipped) and weapon or chosen, any or weapon
  end
  return chosen or any
end

---@type AttackRules
attacks.RULES = {
  command = "srd5:attack",
  weapon = "srd5:weapon",
  usual = usual_weapon,
  check = check,
  strike = strike,

  usual_bonus = function(owner, weapon)
    return owner:base("attack") + weapon:base("attack") + weapon:base("enhancement")
  end,

  describe = function(owner, weapon)
    local bonus = owner:stat("damage") + of_weapon(weapon, "damage")
    local dice = weapon.dice .. (bonus ~= 0 and string.format("%+d", bonus) or "")
    return weapons.figures(
      weapon,
      string.format("%+d", owner:stat("attack") + of_weapon(weapon, "attack")),
      { terms.within(dice) }
    )
  end,
}

--- Plays one attack for another pack's command, and tells the table.
---@param ctx Context
---@param made Strike
function attacks.make(ctx, made)
  local lines, mark = {}, game.mark()
  local hits, is_critical = roll_to_hit(made, lines)
  if hits and made.damage then
    local landing = land(made, is_critical, {}, lines)
    wounds.deal(made.target, landing.roll, landing.hit, lines)
  end
  report.send(lines, ctx, mark)
end

return attacks
