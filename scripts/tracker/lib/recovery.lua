-- Fast healing and regeneration, and the damage that stops them for a round.
local defences = require("tracker.lib.defences")
local fight = require("tracker.lib.fight")
local report = require("tracker.lib.report")

local recovery = {}

--- The best of each kind that it has.
---@param character Character
---@return table<string, Defence>
local function sources_of(character)
  local best = {}
  for _, defence in ipairs(defences.of(character)) do
    local kind = defence.kind
    if (kind == "fast_healing" or kind == "regeneration") and defence.amount then
      best[kind] = best[kind] and best[kind].amount >= defence.amount and best[kind] or defence
    end
  end
  return best
end

--- How many of its turns must still start before a kind heals again.
---@param character Character
---@return table<string, integer>
local function stoppages(character)
  return character.data.stoppages or {}
end

-- The next turn brings no healing, and the one after that does.
local TURNS_STOPPED = 2

--- For damage that has got through. Returns a line if it stops any healing.
---@param character Character
---@param types table<string, boolean>
---@return ReportLine?
function recovery.check_stopped(character, types)
  local line
  for _, kind in ipairs(next(types) and { "fast_healing", "regeneration" } or {}) do
    local source = sources_of(character)[kind]
    if source and defences.is_overcome(source, types) then
      local stopped = table.clone(stoppages(character))
      stopped[kind] = TURNS_STOPPED
      character.data.stoppages = stopped
      local values = { name = character, source = defences.name(source) }
      line = report.line(
        { character },
        "{name}'s {source} stops for a round.",
        "{name}'s wounds stop closing.",
        values
      )
    end
  end
  return line
end

--- Whether it has regeneration, and whether that is working. While it is, wounds cannot kill.
---@param character Character
---@return boolean has
---@return boolean works
function recovery.regenerates(character)
  local has = sources_of(character).regeneration ~= nil
  return has, has and stoppages(character).regeneration == nil
end

---@param character Character
---@return boolean
function recovery.is_regenerating(character)
  return (select(2, recovery.regenerates(character)))
end

--- An effect's healing lasts only as long as the effect.
---@param source Defence
---@return number
local function turns_left(source)
  local left = source.effect and source.effect.remaining
  if left == nil or left.unit == "forever" then
    return math.huge
  end
  return math.max(math.ceil((left.seconds or 0) / fight.ROUND_SECONDS), 1)
end

--- Heals for so many of its turns, less those that are stopped.
---@param character Character
---@param turns integer
function recovery.pass(character, turns)
  local stopped, amount = stoppages(character), 0
  for kind, source in pairs(sources_of(character)) do
    local lost = math.max((stopped[kind] or 0) - 1, 0)
    amount = amount + source.amount * math.max(math.min(turns, turns_left(source)) - lost, 0)
  end
  if next(stopped) then
    local still = {}
    for kind, left in pairs(stopped) do
      still[kind] = left > turns and left - turns or nil
    end
    character.data.stoppages = next(still) and still or nil
  end
  if amount > 0 then
    local lines, mark, outcome = {}, game.mark(), report.about(character)
    local given = character:heal(amount, { kind = "recovery" })
    if given > 0 then
      outcome(lines, "{target}'s wounds close by {given} HP ({health}).", { given = given })
    end
    report.send(lines, nil, mark)
  end
end

return recovery
