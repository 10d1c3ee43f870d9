-- Counts: rolling them, keeping them until the fight, and breaking ties.
local health = require("core.lib.health")

local initiative = {}

local MOST_ROLLS_SHOWN = 60

---@alias Seat { character: Character, count: number }

--- The count that /init gave a character for the coming fight.
---@param character Character
---@return number?
function initiative.planned(character)
  return character.data.count
end

---@param character Character
---@param count number?
function initiative.plan(character, count)
  character.data.count = count
end

--- Rolls in the order given, and shows the dice: a creature's, which reveal its modifier, to the GM alone.
--- A handler of `tracker:rolling` gets the character and a plan, whose `die` and `note` it may change.
---@param ctx Context
---@param characters Character[]
---@return table<integer, number> counts By character id.
function initiative.roll(ctx, characters)
  local counts, lines = {}, {}
  for _, character in ipairs(characters) do
    local plan = { die = "d20", note = "" }
    game.emit("tracker:rolling", character, plan)
    local total, roll = game.roll(plan.die .. "+init", { stats = character })
    local values = { name = character, shown = roll.shown, total = total, note = plan.note }
    local line = game.text("🎲 {name}: {shown} = **{total}**{note}", values)
    table.insert(lines, health.is_secret(character) and game.secret(line) or line)
    counts[character.id] = total
  end
  if #lines > 0 then
    ctx:reply(game.report(lines, MOST_ROLLS_SHOWN))
  end
  return counts
end

---@param seat Seat
---@return number
local function by_count(seat)
  return seat.count
end

---@param seat Seat
---@return number
local function by_modifier(seat)
  return seat.character:stat("init")
end

---@return number
local function by_roll_off()
  return (game.roll("d20"))
end

local CRITERIA = { by_count, by_modifier, by_roll_off }

--- Appends the seats to `ranked`, best first. Those whom one criterion leaves level go on to
--- the next, and roll-offs repeat, so dice are rolled only for real ties.
---@param seats Seat[]
---@param depth integer
---@param ranked Seat[]
local function rank_into(seats, depth, ranked)
  if #seats == 1 then
    table.insert(ranked, seats[1])
    return
  end
  local score_of = CRITERIA[math.min(depth, #CRITERIA)]
  local scores, level = {}, {}
  for _, seat in ipairs(seats) do
    local score = score_of(seat)
    if level[score] == nil then
      level[score] = {}
      table.insert(scores, score)
    end
    table.insert(level[score], seat)
  end
  table.sort(scores)
  for position = #scores, 1, -1 do
    rank_into(level[scores[position]], depth + 1, ranked)
  end
end

--- The seats in the order of their turns.
---@param seats Seat[]
---@return Seat[]
function initiative.rank(seats)
  local ranked = {}
  rank_into(seats, 1, ranked)
  return ranked
end

--- The first member on this count whom the character goes ahead of.
---@param encounter Encounter
---@param character Character
---@param count number
---@return Character?
function initiative.first_beaten(encounter, character, count)
  local own = { character = character, count = count }
  for _, member in ipairs(encounter:order()) do
    if member ~= character and encounter:count(member) == count then
      if initiative.rank({ { character = member, count = count }, own })[1] == own then
        return member
      end
    end
  end
  return nil
end

return initiative
