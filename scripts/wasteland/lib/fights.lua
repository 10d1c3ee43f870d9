-- A fight is an encounter of one creature and the survivors who face it. The creature answers each of them at
-- once, so nobody waits for another's turn, and each has rounds of their own.
local blows = require("wasteland.lib.blows")

local fights = {}

local HEAVY_EVERY = 3
local HEAVY_FORCE = 2
local MOST_SURVIVORS = 4
local FLEEING_STAMINA = 5

---@class Fighter
---@field round integer
---@field idle_at number When their turn passes by itself.

---@param encounter Encounter
---@return Character?
local function creature_of(encounter)
  local creature = encounter.data.creature or not encounter.data.fighters and encounter:order()[2]
  return creature and creature.encounter == encounter and creature or nil
end

---@param encounter Encounter
---@return Character[]
function fights.survivors(encounter)
  local found, creature = {}, creature_of(encounter)
  for _, member in ipairs(encounter:order()) do
    found[#found + 1] = member ~= creature and member or nil
  end
  return found
end

--- The other side of the character's fight, if it is in one.
---@param character Character
---@return Character?
function fights.opponent(character)
  local encounter = character.encounter
  local creature = encounter and encounter.data.is_fight and creature_of(encounter)
  if encounter and creature == character then
    return fights.survivors(encounter)[1]
  end
  return creature or nil
end

---@param encounter Encounter
---@param survivor Character
---@return Fighter
local function fighter(encounter, survivor)
  return (encounter.data.fighters or {})[tostring(survivor.id)] or { round = encounter.round, idle_at = 0 }
end

---@param encounter Encounter
---@param survivor? Character By default, the first.
---@return integer
function fights.round(encounter, survivor)
  return fighter(encounter, survivor or fights.survivors(encounter)[1]).round
end

--- Whether the creature's next blow at a survivor is a heavy one.
---@param encounter Encounter
---@param survivor? Character
---@return boolean
function fights.is_winding_up(encounter, survivor)
  return fights.round(encounter, survivor) % HEAVY_EVERY == 0
end

--- Whether the survivor has let a cycle go by.
---@param survivor Character
---@return boolean
function fights.is_idle(survivor)
  return survivor.encounter ~= nil and fighter(survivor.encounter, survivor).idle_at <= game.now() + 0.1
end

--- Sets the timer for whoever will be idle first.
---@param encounter Encounter
function fights.watch(encounter)
  local soonest = game.now() + game.cycle()
  for _, survivor in ipairs(fights.survivors(encounter)) do
    soonest = math.min(soonest, fighter(encounter, survivor).idle_at)
  end
  encounter:set_timer("idle", string.format("%.1fs", math.max(0.1, soonest - game.now())))
end

--- Two take turns in their order. Among more, the turn goes to whom it is given.
---@param encounter Encounter
---@param member Character
local function pass_turn(encounter, member)
  if not encounter.data.is_shared then
    return encounter:next()
  end
  encounter:add(member, { acted = false })
  encounter:next({ to = member })
end

---@param encounter Encounter
---@param survivor Character
---@param round integer
local function give_turn(encounter, survivor, round)
  local fighters = {}
  for _, other in ipairs(fights.survivors(encounter)) do
    fighters[tostring(other.id)] = fighter(encounter, other)
  end
  fighters[tostring(survivor.id)] = { round = round, idle_at = game.now() + game.cycle() }
  encounter.data.creature = creature_of(encounter)
  encounter.data.fighters = fighters
  survivor.data.has_fought = true
  fights.watch(encounter)
  pass_turn(encounter, survivor)
end

---@param survivor Character
---@param creature Character
function fights.begin(survivor, creature)
  local encounter = survivor.place:begin({ survivor, creature })
  encounter.data.is_fight = true
  give_turn(encounter, survivor, 1)
end

---@param encounter Encounter
---@return boolean
function fights.has_room(encounter)
  return #fights.survivors(encounter) < MOST_SURVIVORS
end

---@param survivor Character
---@param encounter Encounter
function fights.join(survivor, encounter)
  encounter.data.is_shared = true
  encounter:add(survivor)
  give_turn(encounter, survivor, 1)
end

--- Ends the fight for this character. It goes on while the creature has others to face.
---@param character Character
function fights.finish(character)
  local encounter = character.encounter
  if not encounter or not encounter.data.is_fight then
    return
  elseif character == creature_of(encounter) or #fights.survivors(encounter) == 1 then
    return encounter:finish()
  end
  encounter:remove(character)
  for _, ally in ipairs(fights.survivors(encounter)) do
    ally:tell("{name} is out of the fight.", { name = character })
  end
end

---@param creature Character
---@param survivor Character
---@param is_heavy boolean
local function strike_guard(creature, survivor, is_heavy)
  if is_heavy then
    survivor:tell("🛡️ You turn the heavy blow aside, and {foe} is wide open!", { foe = creature })
    blows.strike(survivor, creature)
  else
    blows.strike(creature, survivor, 0.5)
  end
end

--- Ends the survivor's turn, plays the creature's, and starts the next. Outside a fight it does nothing.
---@param survivor Character
---@param options? { guarding: boolean }
function fights.end_turn(survivor, options)
  local encounter, creature = survivor.encounter, fights.opponent(survivor)
  if not encounter or not creature then
    return
  end
  local round, is_heavy = fights.round(encounter, survivor), fights.is_winding_up(encounter, survivor)
  -- Any tick or blow from here on may end the fight.
  pass_turn(encounter, creature)
  if survivor.encounter ~= encounter then
    return
  elseif creature:blocked_by("action") then
    survivor:tell("{foe} cannot act.", { foe = creature })
  elseif options and options.guarding then
    strike_guard(creature, survivor, is_heavy)
  else
    blows.strike(creature, survivor, is_heavy and HEAVY_FORCE or 1)
  end
  if survivor.encounter == encounter then
    give_turn(encounter, survivor, round + 1)
  end
end

--- Tries to get away, which takes the turn if it fails.
---@param survivor Character
---@param foe Character
function fights.flee(survivor, foe)
  -- Being out of stamina never traps anyone in a fight.
  survivor:gain("stamina", -FLEEING_STAMINA)
  if game.chance(settings.flee_odds) then
    survivor:tell("🏃 You flee, and shake off {foe}.", { foe = foe })
    fights.finish(survivor)
  else
    survivor:tell("🏃 You run, but {foe} cuts you off!", { foe = foe })
    fights.end_turn(survivor)
  end
end

return fights
