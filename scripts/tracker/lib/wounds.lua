-- Typed damage meeting defences, and what the table is told of it.
local damage = require("tracker.lib.damage")
local defences = require("tracker.lib.defences")
local recovery = require("tracker.lib.recovery")
local report = require("tracker.lib.report")
local ruleset = require("tracker.lib.ruleset")

local wounds = {}

--- What became of a hit on its way, for the reply. Hooks find it as `hit.account`.
---@class Account
---@field changes Text[]
---@field lines Lines Come ahead of the HP that it takes.
---@field is_lessened? boolean
---@field nonlethal? integer Set by a ruleset that keeps such damage apart from HP.

--- For a hook that changes a hit: has the reply say by how much, and why.
---@param hit Values
---@param cause any Such as the effect.
---@param change number Negative for what is stopped.
function wounds.explain(hit, cause, change)
  local account = hit.account
  if account and change ~= 0 then
    local values = { cause = cause, amount = math.abs(change) }
    table.insert(
      account.changes,
      game.text(change < 0 and "{cause} stops {amount}" or "{cause} adds {amount}", values)
    )
    account.is_lessened = account.is_lessened or change < 0
  end
end

--- Parts of the same types as one, so that each type is rounded once.
---@param parts DamagePart[]
---@return DamagePart[]
local function merged(parts)
  local result, by_types = {}, {}
  for _, part in ipairs(parts) do
    local types = {}
    for word in pairs(part.types) do
      table.insert(types, word)
    end
    table.sort(types)
    local key = table.concat(types, " ")
    if by_types[key] then
      by_types[key].amount = by_types[key].amount + part.amount
    else
      by_types[key] = table.clone(part)
      table.insert(result, by_types[key])
    end
  end
  return result
end

--- Precision damage is one with its weapon's, and is rounded with it, unless a defence tells them apart.
---@param parts DamagePart[]
---@param all Defence[]
---@return DamagePart[]
local function with_precision_folded(parts, all)
  for _, defence in ipairs(all) do
    if defence.text:lower():find("precision") then
      return parts
    end
  end
  local folded = {}
  for position, part in ipairs(parts) do
    folded[position] = { amount = part.amount, types = table.clone(part.types), score = part.score }
    folded[position].types.precision = nil
  end
  return folded
end

--- Takes a share of each part, so that only their sum is rounded down.
---@param parts DamagePart[]
---@param share number
local function scale(parts, share)
  local whole, given = 0, 0
  for _, part in ipairs(parts) do
    if part.score then
      part.amount = math.floor(part.amount * share)
    else
      whole = whole + part.amount
      part.amount = math.floor(whole * share) - given
      given = given + part.amount
    end
  end
end

--- Of each way to change a part, the one defence that counts.
---@param part DamagePart
---@param all Defence[]
---@return table<string, Defence?>
local function facing(part, all)
  local found = {}
  for _, defence in ipairs(next(part.types) and all or {}) do
    local is_meant = part.types[defence.against] or defence.against == "all"
    if is_meant and not defences.is_overcome(defence, part.types) then
      local way = defence.amount and "flat" or defence.kind
      if found[way] == nil or way == "flat" and defence.amount > found[way].amount then
        found[way] = defence
      end
    end
  end
  return found
end

---@param part DamagePart
---@param all Defence[] A flat one notes what it has `stopped`, since it counts once for a hit.
---@param hit Values
---@return integer
local function past_defences(part, all, hit)
  local amount, found = math.max(part.amount, 0), facing(part, all)
  ---@param defence Defence
  ---@param changed number
  local function change(defence, changed)
    changed = changed < amount and amount - defences.wear(defence, amount - math.floor(changed)) or changed
    wounds.explain(hit, defences.name(defence), math.floor(changed) - amount)
    amount = math.floor(changed)
  end
  if found.immune then
    change(found.immune, 0)
  end
  if found.flat then
    local stopped = math.min(found.flat.amount - (found.flat.stopped or 0), amount)
    found.flat.stopped = (found.flat.stopped or 0) + stopped
    change(found.flat, amount - stopped)
  end
  if found.resist then
    change(found.resist, amount / 2)
  end
  if found.vulnerable then
    change(found.vulnerable, amount * (ruleset.current().vulnerability or 2))
  end
  return amount
end

---@param target Character
---@param part DamagePart
---@param amount integer
---@param lines Lines
local function harm_score(target, part, amount, lines)
  local harm = ruleset.current().harm_score or game.refuse("This table's rules have no ability damage.")
  harm(target, part, amount, lines)
end

---@param target Character
---@param account Account
---@return ReportLine
local function explanation(target, account)
  return report.line(
    { target },
    "🛡️ {name}: {changes}.",
    account.is_lessened and "🛡️ Not all of it gets through to {name}."
      or "🛡️ It hurts {name} more than it should.",
    { name = target, changes = account.changes }
  )
end

--- Deals rolled damage, and adds what there is to say of it.
---@param target Character
---@param roll DamageRoll
---@param hit Values For the hooks, which also get `types` and `account`.
---@param lines Lines
---@param share? number 0.5 after a save for half.
---@return integer taken
function wounds.deal(target, roll, hit, lines, share)
  hit = table.clone(hit)
  hit.account, hit.types = { changes = {}, lines = {} }, {}
  local all, amount, is_for_hp = defences.of(target), 0, false
  local parts = merged(with_precision_folded(roll.parts, all))
  scale(parts, share or 1)
  for _, part in ipairs(parts) do
    local through = past_defences(part, all, hit)
    if part.score then
      harm_score(target, part, through, lines)
    else
      -- A penalty with a type of its own still lessens the whole.
      amount, is_for_hp = amount + through + math.min(part.amount, 0), true
      for word in pairs(part.types) do
        hit.types[word] = true
      end
      lines[#lines + 1] = through > 0 and recovery.check_stopped(target, part.types) or nil
    end
  end
  hit.nonlethal = hit.nonlethal or hit.types.nonlethal
  local outcome = report.about(target)
  local taken = is_for_hp and target.exists and target:damage(math.max(amount, 0), hit) or 0
  if #hit.account.changes > 0 and target.exists then
    table.insert(lines, explanation(target, hit.account))
  end
  table.move(hit.account.lines, 1, #hit.account.lines, #lines + 1, lines)
  if hit.account.nonlethal and taken == 0 then
    outcome(lines, "{target} takes {taken} nonlethal damage.", { taken = hit.account.nonlethal })
  elseif is_for_hp then
    outcome(lines, "{target} takes {taken} damage ({health}).", { taken = taken })
  end
  return taken
end

--- Heals what was rolled: HP, or the ability that a part names.
---@param target Character
---@param roll DamageRoll
---@param lines Lines
function wounds.mend(target, roll, lines)
  local for_hp = damage.none()
  for _, part in ipairs(merged(roll.parts)) do
    if part.score then
      harm_score(target, part, -math.max(part.amount, 0), lines)
    else
      table.insert(for_hp.parts, part)
    end
  end
  if #for_hp.parts > 0 then
    local outcome = report.about(target)
    outcome(lines, "{target} regains {given} HP ({health}).", { given = target:heal(damage.total(for_hp)) })
  end
end

return wounds
