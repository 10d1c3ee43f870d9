-- Ability scores, and the saves and skills that follow from them.
local assignments = require("core.lib.assignments")
local rolling = require("tracker.lib.rolling")
local scores = require("tracker.lib.scores")

local abilities = {}

abilities.KEYS = scores.KEYS

---@param score number
---@return integer
function abilities.modifier(score)
  return math.floor((score - 10) / 2)
end

---@param ability string
---@return fun(bearer: Bearer): Part[]
function abilities.formula(ability)
  return function(bearer)
    return {
      { label = game.definition("stat", ability).name, add = abilities.modifier(bearer:stat(ability)) },
    }
  end
end

---@param name string
---@param ability string
---@return Stat
function abilities.score(name, ability)
  return {
    name = name,
    tags = { "ability" },
    fields = { ability = ability },
    default = 10,
    min = 0,
    whole = true,
  }
end

---@param name string
---@param ability string
---@param kind "save"|"skill"
---@param group string
---@return Stat
local function bonus(name, ability, kind, group)
  return {
    name = name,
    tags = { kind, "total", "rolled" },
    fields = { ability = ability },
    groups = { group },
    formula = abilities.formula(ability),
    default = 0,
    whole = true,
  }
end

---@param name string
---@param ability string
---@return Stat
function abilities.save(name, ability)
  return bonus(name, ability, "save", "saves")
end

---@param name string
---@param ability string
---@return Stat
function abilities.skill(name, ability)
  return bonus(name, ability, "skill", "checks")
end

abilities.tagged = rolling.tagged

--- Sets bases so that the sheet shows these totals. Saves and skills have their ability's modifier in them.
---@param character Character
---@param totals table<string, number> By id or bare id.
function abilities.fit(character, totals)
  for _, stat in ipairs(abilities.tagged("total")) do
    local total = totals[stat.id] or totals[stat.key]
    if total then
      character:set_base(stat, total - abilities.modifier(character:base(stat.fields.ability)))
    end
  end
end

--- People type a save or a skill as their sheet has it, with the ability's modifier in it.
--- This takes the modifier out of the base, since the formula adds it.
---@param ctx Context
---@param characters Character[]
---@param given Values The pairs that were typed.
function abilities.fit_totals(ctx, characters, given)
  local typed = assignments.stats(ctx, given)
  for _, character in ipairs(characters) do
    abilities.fit(character, typed)
  end
end

return abilities
