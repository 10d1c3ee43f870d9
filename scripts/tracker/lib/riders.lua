-- What comes with an attack: effects borrowed for it, and what follows a hit.
local powers = require("tracker.lib.powers")
local report = require("tracker.lib.report")
local terms = require("tracker.lib.terms")
local words = require("tracker.lib.words")

local riders = {}

--- Whether a power that is used with an attack only adds to its dice, as a smite does.
---@param power Power
---@return boolean
function riders.is_extra_damage(power)
  return power.damage ~= nil and power.save == nil and power.effect == nil and power.fields == nil
end

---@class Loan
---@field effect EffectInstance
---@field is_announced? boolean The table has heard of its coming.

--- Whether a power is a pack's effect and no more, as Power Attack is.
---@param power Power
---@return boolean
local function is_bare_effect(power)
  for key in pairs(power) do
    if key ~= "name" and key ~= "on" and key ~= "effect" and key ~= "spending" then
      return false
    end
  end
  return power.effect ~= nil
end

--- Puts an effect on without a word. One that is there already, or has a duration of its own, is no loan.
---@param bearer Character
---@param definition Definition
---@param source Character
---@return Loan?
local function lend(bearer, definition, source)
  if bearer:has(definition) then
    return nil
  end
  local effect = bearer:apply(definition, { source = source })
    or game.refuse("{effect} does not take hold on {name}.", { effect = definition, name = bearer })
  return definition.duration == "forever" and { effect = effect } or nil
end

--- Uses a power that is `on self`.
---@param ctx Context
---@param attacker Character
---@param power Power
---@return Loan?
local function take_stance(ctx, attacker, power)
  if is_bare_effect(power) then
    local lines = {}
    powers.pay(attacker, power, lines)
    report.send(lines, ctx)
    return lend(attacker, game.definition("effect", power.effect), attacker)
  end
  powers.use(ctx, attacker, power, { attacker })
  local effect = powers.stance(attacker, power)
  return effect and { effect = effect, is_announced = true }
end

--- Reads `using`. Effects are put on at once: those tagged `shelter` on the target, and the rest on the attacker.
---@param ctx Context
---@param attacker Character
---@param target Character
---@param using string?
---@return Loan[] borrowed
---@return Power[] waiting For a hit.
function riders.borrow(ctx, attacker, target, using)
  local borrowed, waiting = {}, {}
  for _, name in ipairs(words.list(using)) do
    local power = words.find(powers.kept:all(attacker), name)
    if power and not powers.is_affordable(attacker, power) then
      game.refuse("{name} cannot pay for {power}.", { name = attacker, power = terms.power(power.name) })
    elseif power and power.weapon then
      game.refuse("{power} is an attack of its own: /do it.", { power = terms.power(power.name) })
    elseif power and power.on ~= "self" then
      table.insert(waiting, power)
    elseif power and not powers.stance(attacker, power) then
      borrowed[#borrowed + 1] = take_stance(ctx, attacker, power)
    elseif power == nil then
      local definition = ctx:read("effect", name)
      borrowed[#borrowed + 1] = lend(definition.tags.shelter and target or attacker, definition, attacker)
    end
  end
  return borrowed, waiting
end

--- Ends what `borrow` has put on.
---@param ctx Context
---@param borrowed Loan[]
function riders.give_back(ctx, borrowed)
  for _, loan in ipairs(borrowed) do
    if loan.effect.exists then
      report.send({ loan.is_announced and report.ended(loan.effect) or nil }, ctx)
      loan.effect:remove()
    end
  end
end

--- `using` without the powers that are spent on one hit.
---@param attacker Character
---@param using string?
---@return string?
function riders.lasting(attacker, using)
  local names = {}
  for _, name in ipairs(words.list(using)) do
    local power = words.find(powers.kept:all(attacker), name)
    names[#names + 1] = (power == nil or power.on == "self") and name or nil
  end
  return #names > 0 and table.concat(names, ", ") or nil
end

--- Refuses a weapon's `rider` that would do nothing.
---@param ctx Context
---@param rules AttackRules
---@param owner Character
---@param listed string
---@return string english The same list, fit to be stored.
function riders.check(ctx, rules, owner, listed)
  local names, known = words.list(listed), words.names(powers.kept:all(owner))
  for name in pairs(rules.riders or {}) do
    table.insert(known, name)
  end
  for position, typed in ipairs(names) do
    local name = words.meant(typed, known)
    if not powers.kept:get(owner, name) and not (rules.riders or {})[name:lower()] then
      local is_effect, effect = pcall(ctx.read, ctx, "effect", name)
      if not is_effect then
        game.refuse(
          'A rider is an effect or a power of its owner, and "{name}" is neither. /power makes one.',
          { name = name }
        )
      end
      name = words.meant(name, { effect.name })
    end
    names[position] = name
  end
  return table.concat(names, ", ")
end

--- After a hit: these powers, and then the weapon's own riders.
---@param ctx Context
---@param rules AttackRules
---@param blow Blow
---@param used Power[]
---@param with_weapon boolean False for a hit that the weapon had no part in, such as a maneuver.
function riders.follow(ctx, rules, blow, used, with_weapon)
  local attacker, target = blow.attacker, blow.target
  local names = with_weapon and blow.weapon and blow.weapon.exists and words.list(blow.weapon.fields.rider)
    or {}
  for position, power in ipairs(used) do
    table.insert(names, position, power.name)
  end
  for _, name in ipairs(names) do
    if not (target.exists and target.alive and attacker.exists) then
      return
    end
    local power, own = powers.kept:get(attacker, name), (rules.riders or {})[name:lower()]
    if power and power.weapon == nil and powers.is_affordable(attacker, power) then
      blow.tell()
      powers.use(ctx, attacker, power, { power.on == "self" and attacker or target })
    elseif power then
      table.insert(
        blow.lines,
        game.secret(
          game.text("{name} cannot use {power} now.", { name = attacker, power = terms.power(power.name) })
        )
      )
    elseif own then
      own(blow)
    else
      blow.tell()
      ctx:call("apply", { effect = name, targets = target, source = attacker })
    end
  end
end

return riders
