-- Plays /attack out for any ruleset: who strikes whom and how often, with what rides on each hit.
local boosts = require("tracker.lib.boosts")
local counters = require("tracker.lib.counters")
local damage = require("tracker.lib.damage")
local fight = require("tracker.lib.fight")
local groups = require("tracker.lib.groups")
local health = require("core.lib.health")
local pages = require("tracker.lib.pages")
local permissions = require("tracker.lib.permissions")
local powers = require("tracker.lib.powers")
local report = require("tracker.lib.report")
local riders = require("tracker.lib.riders")
local routines = require("tracker.lib.routines")
local sides = require("tracker.lib.sides")
local weapons = require("tracker.lib.weapons")
local wounds = require("tracker.lib.wounds")

local assaults = {}

local MOST_BLOWS = 40

--- One roll to hit.
---@class Blow: Swing
---@field attacker Character
---@field target Character
---@field args Values The command's.
---@field lines Lines What the table will be told.
---@field extra fun(): string[] The dice that a hit adds. Ask once, when it has hit.
---@field tell fun() Sends the lines so far, ahead of a command that has its own reply.

--- A hit, before it meets any defence.
---@class Landing
---@field roll? DamageRoll
---@field hit? Values
---@field after? fun(taken: integer)

---@class AttackRules
---@field command string The id of its /attack.
---@field weapon string The id of the item that /weapon makes.
---@field usual_bonus fun(owner: Character, weapon: ItemInstance): number Before effects.
---@field describe fun(owner: Character, weapon: ItemInstance): Text Its figures, for a sheet.
---@field usual fun(attacker: Character, args: Values): ItemInstance? What it attacks with unless a weapon is named.
---@field check fun(attacker: Character, target: Character, args: Values) Refuses an attack that cannot be made.
---@field strike fun(blow: Blow): Landing? Nil for a miss.
---@field penalties? fun(attacker: Character, weapon: ItemInstance?): number[] One for each attack that a weapon gets in a full attack.
---@field together? fun(attacker: Character, usual: ItemInstance?): ItemInstance[]? The weapons of a full attack that has no routine.
---@field joint_penalty? fun(attacker: Character, weapon: ItemInstance, together: ItemInstance[]): number What each of those takes for the company of the others.
---@field riders? table<string, fun(blow: Blow)> Those that are neither a power nor an effect.

--- Foes first, so that the likely target is the first button.
---@param ctx Context
---@return Character[]
function assaults.likely_targets(ctx)
  return sides.targets(ctx, ctx.is_gm and fight.acting() or ctx.character)
end

--- The arguments of /attack, around those that only one ruleset has.
---@param own Argument[]
---@return Argument[]
function assaults.arguments(own)
  local args = {
    {
      name = "attacker",
      type = "character",
      optional = true,
      description = "By default your character, or for a GM whoever has the turn",
    },
    { name = "target", type = "character", prompt = "Whom?", choices = assaults.likely_targets },
  }
  local shared = {
    { name = "weapon", type = "item", keyword = "with", optional = true, held_by = "attacker" },
    { name = "full", type = "flag", description = "Every attack of the routine" },
    {
      name = "others",
      type = "characters",
      keyword = "then",
      optional = true,
      description = "Who is next, once the target is down",
    },
    {
      name = "first",
      type = "integer",
      keyword = "from",
      optional = true,
      min = 1,
      description = "Takes a full attack up at this attack",
    },
    { name = "together", type = "flag", description = "Everyone of the attacker's group attacks" },
    { name = "sneak", type = "flag", description = "It is a sneak attack, for a reason that is no effect" },
    boosts.ADD,
    damage.argument("extra", "Dice to add to the damage this time, such as 2d6[fire]", "extra"),
    {
      name = "using",
      type = "text",
      keyword = "using",
      optional = true,
      description = "Effects and powers for this attack alone",
    },
    counters.SPENDING,
  }
  table.move(own, 1, #own, #args + 1, args)
  return table.move(shared, 1, #shared, #args + 1, args)
end

--- The attacker's own weapon of that name, since two characters may each have a Longsword.
---@param attacker Character
---@param named ItemInstance
---@return ItemInstance
local function own_weapon(attacker, named)
  return named.holder == attacker and named.definition.tags.weapon and named
    or weapons.required(attacker, named.name)
end

--- The first who is still standing. One who was down already when it was named is meant all the same.
---@param args Values
---@return Character?
local function next_target(args)
  for _, target in ipairs({ args.target, table.unpack(args.others or {}) }) do
    if target.exists and target.alive and (target.hp > 0 or args.is_merciless and target == args.target) then
      return target
    end
  end
end

---@param ctx Context
---@param rules AttackRules
---@param blow Blow
---@param used Power[] Those that wait for a hit.
---@return boolean hits
local function play(ctx, rules, blow, used)
  local attacker, following = blow.attacker, {}
  function blow.extra()
    local dice, added = weapons.extra_dice(blow.weapon), boosts.take(attacker, { "damage" }, blow.args.extra)
    table.move(added, 1, #added, #dice + 1, dice)
    -- For an effect on the target, such as a hunter's mark, to add its own.
    game.emit("tracker:hit", blow.target, attacker, dice)
    for _, power in ipairs(used) do
      if riders.is_extra_damage(power) then
        powers.pay(attacker, power, blow.lines)
        table.insert(dice, tostring(power.damage))
      end
    end
    return dice
  end
  local landing = rules.strike(blow)
  if landing == nil then
    return false
  end
  blow.args.has_hit = true
  for _, power in ipairs(used) do
    following[#following + 1] = not riders.is_extra_damage(power) and power or nil
  end
  local taken = landing.roll and wounds.deal(blow.target, landing.roll, landing.hit, blow.lines) or 0
  if landing.after then
    landing.after(taken)
  end
  riders.follow(ctx, rules, blow, following, landing.roll ~= nil)
  return true
end

--- The attacks that the command asks of one attacker.
---@param rules AttackRules
---@param attacker Character
---@param args Values
---@return Swing[]
local function swings_of(rules, attacker, args)
  local chosen = args.weapon and own_weapon(attacker, args.weapon)
  local usual = chosen or rules.usual(attacker, args)
  -- One who asks to shoot does not mean a routine of claws.
  chosen = chosen or args.is_shot and usual or nil
  local swings = args.full and routines.swings(attacker, chosen, usual) or { { weapon = usual, penalty = 0 } }
  if #swings > MOST_BLOWS then
    game.refuse("A full attack has at most {most} attacks.", { most = MOST_BLOWS })
  elseif (args.first or 1) > #swings then
    game.refuse("{name} has no attack number {first}.", { name = attacker, first = args.first })
  end
  return swings
end

--- Offers the attacks that are left when every target is down.
---@param ctx Context
---@param attacker Character
---@param args Values
---@param first integer
---@param left integer
local function offer_rest(ctx, attacker, args, first, left)
  local rest = {}
  for _, argument in ipairs(ctx.command.args) do
    rest[argument.name] = args[argument.name]
  end
  rest.attacker, rest.first, rest.using = attacker, first, riders.lasting(attacker, args.using)
  rest.target, rest.others, rest.together, rest.spending = nil, nil, nil, nil
  local button = { label = "⚔️ Go on", command = ctx.command, args = rest }
  ctx:reply(
    "Attacks that {name} has left: {left}.",
    { name = attacker, left = left },
    { buttons = { button }, gm = health.is_secret(attacker) }
  )
end

--- Plays the attacks in turn. The table hears of them in one message, unless a rider has its own to send.
---@param ctx Context
---@param rules AttackRules
---@param attacker Character
---@param args Values
---@param used Power[]
local function play_all(ctx, rules, attacker, args, used)
  local swings, lines, mark, told, checked = swings_of(rules, attacker, args), {}, game.mark(), 0, nil
  local function tell()
    report.send(table.move(lines, told + 1, #lines, 1, {}), ctx, mark)
    told = #lines
  end
  for position = args.first or 1, #swings do
    local target = next_target(args)
    if checked and (not attacker.exists or not attacker.alive or attacker:blocked_by("action")) then
      break
    elseif target == nil then
      tell()
      return offer_rest(ctx, attacker, args, position, #swings - position + 1)
    elseif target ~= checked then
      rules.check(attacker, target, args)
    end
    mark, checked = told == #lines and game.mark() or mark, target
    local blow = table.clone(swings[position]) --[[@as Blow]]
    blow.attacker, blow.target, blow.args, blow.lines, blow.tell = attacker, target, args, lines, tell
    used = play(ctx, rules, blow, used) and {} or used
  end
  tell()
end

---@param ctx Context
---@param attacker Character
---@param args Values
local function assault(ctx, attacker, args)
  local borrowed, used = riders.borrow(ctx, attacker, next_target(args) or args.target, args.using)
  play_all(ctx, weapons.rules(), attacker, args, used)
  riders.give_back(ctx, borrowed)
end

--- Runs /attack, and returns those who attacked. Set `args.is_shot` if the command asks for a ranged attack.
--- Afterwards `args.has_hit` says whether anything hit, which the command returns.
---@param ctx Context
---@param args Values
---@return Character[]
function assaults.run(ctx, args)
  local actor, attackers, idle = permissions.actor(ctx, args.attacker), {}, {}
  if not args.target.alive then
    game.refuse("{target} is dead already.", { target = args.target })
  elseif args.together and groups.of(actor) == nil then
    game.refuse("{name} is in no group. /set NAMES group=NAME makes one.", { name = actor })
  elseif args.extra then
    args.extra = damage.check(ctx, args.extra)
  end
  args.is_merciless = args.target.hp <= 0
  for _, attacker in ipairs(args.together and groups.able_with(actor) or { actor }) do
    permissions.check_owns(ctx, attacker)
    if next_target(args) then
      assault(ctx, attacker, args)
      attackers[#attackers + 1] = attacker.exists and attacker or nil
    else
      table.insert(idle, attacker)
    end
  end
  if #idle > 0 then
    ctx:reply("No target is left for {names}.", { names = pages.abridge(idle, ", ") })
  end
  return attackers
end

return assaults
