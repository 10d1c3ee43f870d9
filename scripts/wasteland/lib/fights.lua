-- A fight is an encounter of one survivor and one creature. The creature answers at once, so between
-- commands it is always the survivor's turn.
local blows = require("wasteland.lib.blows")

local fights = {}

local HEAVY_EVERY = 3
local HEAVY_FORCE = 2

--- The other side of the character's fight, if it is in one.
---@param character Character
---@return Character?
function fights.opponent(character)
  local encounter = character.encounter
  for _, member in ipairs(encounter and encounter.data.is_fight and encounter:order() or {}) do
    if member ~= character then
      return member
    end
  end
end

--- Whether the creature's next blow is a heavy one.
---@param encounter Encounter
---@return boolean
function fights.is_winding_up(encounter)
  return encounter.round % HEAVY_EVERY == 0
end

---@param encounter Encounter
---@param survivor Character
local function give_turn(encounter, survivor)
  encounter:set_timer("idle", string.format("%.1fs", game.cycle()), survivor)
  encounter:next()
end

---@param survivor Character
---@param creature Character
function fights.begin(survivor, creature)
  local encounter = survivor.place:begin({ survivor, creature })
  encounter.data.is_fight = true
  survivor.data.has_fought = true
  give_turn(encounter, survivor)
end

---@param character Character
function fights.finish(character)
  local encounter = character.encounter
  if encounter and encounter.data.is_fight then
    encounter:finish()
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
  local is_heavy = fights.is_winding_up(encounter)
  -- Any tick or blow from here on may end the fight.
  encounter:next()
  if not encounter.exists then
    return
  elseif creature:blocked_by("action") then
    survivor:tell("{foe} cannot act.", { foe = creature })
  elseif options and options.guarding then
    strike_guard(creature, survivor, is_heavy)
  else
    blows.strike(creature, survivor, is_heavy and HEAVY_FORCE or 1)
  end
  if encounter.exists then
    give_turn(encounter, survivor)
  end
end

return fights
