-- A full attack: which weapons strike, and how often.
local weapons = require("tracker.lib.weapons")
local words = require("tracker.lib.words")

local routines = {}

local MOST_TIMES = 30

--- One attack of a routine.
---@class Swing
---@field weapon? ItemInstance
---@field penalty number

--- As it was set, such as `Bite, 2 Claw`.
---@param character Character
---@return string?
function routines.of(character)
  return character.data.routine
end

--- The names are looked up at each attack, so the weapons may come later.
---@param character Character
---@param text string `none` goes back to the ruleset's usual one.
function routines.set(character, text)
  character.data.routine = not words.is_none(text) and text or nil
end

---@param entry string
---@return string name
---@return integer? times
function routines.read_entry(entry)
  local times, name = entry:match("^(%d+)%s*[x×]?%s+(.+)$")
  return name or entry,
    times and words.integer(game.term("The number of attacks"), tonumber(times), 1, MOST_TIMES)
end

---@alias Plan { weapon: ItemInstance?, times: integer?, penalty: number }

--- The routine's entries, or only those of a chosen weapon. Its bonuses count as they are printed.
---@param attacker Character
---@param chosen ItemInstance?
---@return Plan[]
local function written_plans(attacker, chosen)
  local plans = {}
  for _, entry in ipairs(words.list(routines.of(attacker))) do
    local name, times = routines.read_entry(entry)
    local weapon = weapons.required(attacker, name)
    if chosen == nil or chosen == weapon then
      table.insert(plans, { weapon = weapon, times = times, penalty = 0 })
    end
  end
  return plans
end

--- A chosen weapon alone, or else the usual one and those that the ruleset has go with it.
---@param rules AttackRules
---@param attacker Character
---@param chosen ItemInstance?
---@param usual ItemInstance?
---@return Plan[]
local function usual_plans(rules, attacker, chosen, usual)
  local plans, together = {}, chosen == nil and rules.together and rules.together(attacker, usual) or {}
  for position, weapon in ipairs(together) do
    local penalty = rules.joint_penalty and rules.joint_penalty(attacker, weapon, together) or 0
    plans[position] = { weapon = weapon, penalty = penalty }
  end
  return #plans > 0 and plans or { { weapon = chosen or usual, penalty = 0 } }
end

--- Every attack of a full attack: with that weapon alone if one is chosen, and else by the routine.
---@param attacker Character
---@param chosen ItemInstance?
---@param usual ItemInstance? What it attacks with when it has no routine.
---@return Swing[]
function routines.swings(attacker, chosen, usual)
  local rules, written, swings = weapons.rules(), written_plans(attacker, chosen), {}
  for _, plan in ipairs(#written > 0 and written or usual_plans(rules, attacker, chosen, usual)) do
    local penalties = not plan.times and rules.penalties and rules.penalties(attacker, plan.weapon) or {}
    for blow = 1, plan.times or math.max(#penalties, 1) do
      table.insert(swings, { weapon = plan.weapon, penalty = plan.penalty + (penalties[blow] or 0) })
    end
  end
  for _ = 1, attacker:stat("extra_attacks") do
    table.insert(swings, 1, swings[1])
  end
  return swings
end

return routines
