-- Counts: rolling them, keeping them until the fight, and breaking ties.
local boosts = require("tracker.lib.boosts")
local groups = require("tracker.lib.groups")
local health = require("core.lib.health")
local terms = require("tracker.lib.terms")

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

--- A handler of `tracker:rolling` gets the character and a plan, whose `die` and `note` it may change.
---@param character Character
---@return number count
---@return Text line
local function roll_one(character)
  local plan = { die = "d20", note = "" }
  game.emit("tracker:rolling", character, plan)
  local summands = { plan.die, "init", table.unpack(boosts.take(character, { "init", "checks" })) }
  local total, roll = game.roll((table.concat(summands, "+"):gsub("%+([+-])", "%1")), { stats = character })
  local values = { name = character, shown = terms.within(roll.shown), total = total, note = plan.note }
  local line = game.text("🎲 {name}: {shown} = **{total}**{note}", values)
  return total, health.is_secret(character) and game.secret(line) or line
end

--- Rolls in the order given, once for each group, and shows the dice: a creature's, which reveal its
--- modifier, to the GM alone.
---@param ctx Context? The command that asks for it, if any.
---@param characters Character[]
---@return table<integer, number> counts By character id.
function initiative.roll(ctx, characters)
  local counts, lines, shared = {}, {}, {}
  for _, character in ipairs(characters) do
    local roller = groups.of(character) or character.id
    if shared[roller] == nil then
      shared[roller], lines[#lines + 1] = roll_one(character)
    end
    counts[character.id] = shared[roller]
  end
  if #lines > 0 and ctx then
    ctx:reply(game.report(lines, MOST_ROLLS_SHOWN))
  elseif #lines > 0 then
    game.place():announce(game.report(lines, MOST_ROLLS_SHOWN))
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

--- The seats in the order of their turns. Those of a group that are on one count stay together.
---@param seats Seat[]
---@return Seat[]
function initiative.rank(seats)
  local leaders, leader_of, led = {}, {}, {}
  for _, seat in ipairs(seats) do
    local group = groups.of(seat.character)
    local key = group and string.format("%s %s", group, seat.count) or seat
    if leader_of[key] == nil then
      leader_of[key], led[seat] = seat, {}
      table.insert(leaders, seat)
    end
    table.insert(led[leader_of[key]], seat)
  end
  local ranked_leaders, ranked = {}, {}
  rank_into(leaders, 1, ranked_leaders)
  for _, leader in ipairs(ranked_leaders) do
    table.move(led[leader], 1, #led[leader], #ranked + 1, ranked)
  end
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
