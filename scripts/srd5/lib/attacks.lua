-- Attack rolls and their damage.
local d20 = require("srd5.lib.d20")
local edges = require("srd5.lib.edges")
local health = require("core.lib.health")
local targets = require("core.lib.targets")

local attacks = {}

---@class Strike
---@field attacker Character
---@field target Character
---@field is_near boolean Whether it comes from within 5 feet.
---@field bonus number
---@field edges Edges
---@field damage? string Dice.

---@param ctx Context
---@param strike Strike
---@param is_critical boolean
local function wound(ctx, strike, is_critical)
  local dice = strike.damage --[[@as string]]
  if is_critical then
    -- Each group of dice twice, with its rerolls and the like. Flat amounts stay single.
    dice = dice:gsub("%f[%w]%d*[dD]%d+[%w!<>=]*", "(%0+%0)")
  end
  local total, roll = game.roll(dice)
  local line = game.text("Damage: {shown} = **{total}**.", { shown = roll.shown, total = total })
  local is_secret = health.is_secret(strike.attacker) or strike.attacker.hidden or strike.target.hidden
  ctx:reply(is_secret and game.secret(line) or line)
  targets.each(ctx, { strike.target }, function(target)
    local hit = { source = strike.attacker, kind = "attack", critical = is_critical }
    return "{target} takes {taken} damage ({health}).", { taken = target:damage(math.max(total, 0), hit) }
  end)
end

---@param ctx Context
---@param strike Strike
function attacks.make(ctx, strike)
  local attacker, target, found = strike.attacker, strike.target, strike.edges
  edges.gather(found, attacker, { "attacks" })
  edges.gather(
    found,
    target,
    { "attackers", strike.is_near and "near_attackers" or "far_attackers" },
    "target "
  )
  local roll, ac = d20.roll(found, strike.bonus), target:stat("ac")
  local hits = #found.fails == 0 and (roll.face == 20 or (roll.face > 1 and roll.total >= ac))
  local is_critical = hits and (roll.face == 20 or #found.critical > 0)

  local outcome = hits and "**hits**" or "**misses**"
  if #found.fails > 0 then
    outcome = "**misses** automatically ({fails})"
  elseif is_critical then
    outcome = roll.face == 20 and "a **critical hit**" or "a **critical hit** thanks to {critical}"
  end
  local values = {
    attacker = attacker,
    target = target,
    dice = roll.dice,
    sum = game.text("{dice} {bonus} = **{total}**", roll),
    ac = ac,
    outcome = game.text(outcome, { fails = found.fails, critical = found.critical }),
    reasons = roll.reasons,
  }
  local line =
    game.text("⚔️ {attacker} attacks {target}: {sum} against AC {ac}, {outcome}{reasons}.", values)
  if health.is_secret(attacker) then
    line =
      game.secret(line, game.text("⚔️ {attacker} attacks {target}: {dice}, {outcome}{reasons}.", values))
  elseif health.is_secret(target) then
    line =
      game.secret(line, game.text("⚔️ {attacker} attacks {target}: {sum}, {outcome}{reasons}.", values))
  end
  ctx:reply(line)
  if hits and strike.damage then
    wound(ctx, strike, is_critical)
  end
end

return attacks
