-- Whom a spell can be aimed at, and which of them are within its limit.
local scaling = require("tracker.lib.scaling")

local spell_targets = {}

--- Those that the command names, or by default the caster, or for an area nobody yet. Refuses too many.
---@param cast Cast
---@param named Bearer[]?
---@return Bearer[]
function spell_targets.chosen(cast, named)
  local spell, allowed = cast.spell, scaling.fill(cast.casting.targets, cast.known)
  local values = { spell = spell, caster = cast.caster, most = tonumber(allowed) }
  if named == nil and spell.tags.standing then
    return {}
  elseif named and allowed == "self" and (#named > 1 or named[1] ~= cast.caster) then
    game.refuse("{caster} can cast {spell} on nobody else.", values)
  elseif named and #named > (values.most or math.huge) then
    game.refuse("This casting of {spell} has room for no more targets than {most}.", values)
  end
  return named or { cast.caster }
end

--- The sheet names a ruleset's stat, which the tracker cannot by itself.
---@param cast Cast
---@param word string
---@return string
local function measure_of(cast, word)
  return word == "hp" and word or cast.ctx:read("stat", word).id
end

---@param target any
---@param measure string `hp`, or a stat.
---@return number
local function measured(target, measure)
  return target.kind ~= "character" and 0 or measure == "hp" and target.hp or target:stat(measure)
end

--- The weakest go first, for as long as the pool covers them.
---@param targets Bearer[]
---@param measure string
---@param pool number
---@return table<Bearer, boolean>
local function beyond_pool(targets, measure, pool)
  local sorted, beyond = table.clone(targets), {}
  table.sort(sorted, function(a, b)
    local difference = measured(a, measure) - measured(b, measure)
    return difference < 0 or difference == 0 and a.id < b.id
  end)
  for _, target in ipairs(sorted) do
    local cost = measured(target, measure)
    -- The fallen take none of it, and Hit Dice that nobody gave count as one.
    if measure ~= "hp" or cost > 0 then
      pool = pool - math.max(cost, 1)
    end
    beyond[target] = pool < 0
  end
  return beyond
end

--- Those whom a limit spares: `hit_dice <= 5`, `int >= 3`, or `5d8 hp in all`.
---@param cast Cast
---@param targets Bearer[]
---@return table<Bearer, boolean>
function spell_targets.beyond(cast, targets)
  local limit, beyond = scaling.fill(cast.casting.limit or "", cast.known), {}
  local dice, pooled = limit:match("^(%S+) (%S+) in all$")
  if dice then
    return beyond_pool(targets, measure_of(cast, pooled), tonumber(dice) or cast.roll(dice))
  end
  local measure, side, bound = limit:match("^(%S+) ([<>])= (%d+)$")
  assert(measure or limit == "", "a limit is written as STAT <= N, STAT >= N or DICE STAT in all")
  for _, target in ipairs(measure and targets or {}) do
    local excess = measured(target, measure_of(cast, measure)) - tonumber(bound)
    beyond[target] = side == "<" and excess > 0 or side == ">" and excess < 0
  end
  return beyond
end

return spell_targets
