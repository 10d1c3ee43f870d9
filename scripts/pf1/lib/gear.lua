-- Making weapons and armor.
local assignments = require("core.lib.assignments")
local health = require("core.lib.health")

local gear = {}

local OWN_STATS = { enhancement = true, attack = true, damage = true }

--- Whether text is dice of the plain kind that a weapon has: `1d8`, `2d6+1` or `3`.
---@param text string
---@return boolean
function gear.is_dice(text)
  local dice = text:lower():gsub("[+-]%d%d?%d?$", "")
  return dice:match("^%d%d?%d?$") ~= nil
    or dice:match("^d[1-9]%d?%d?$") ~= nil
    or dice:match("^[1-9]%d?d[1-9]%d?%d?$") ~= nil
end

--- Gives a character a new item, equipped if its slot is free.
---@param owner Character
---@param kind string
---@param name string
---@param given Values Its own stats and its fields, as typed.
---@return ItemInstance
function gear.make(owner, kind, name, given)
  local definition, stats, fields = game.definition("item", kind), {}, {}
  for key, value in pairs(given) do
    local home = OWN_STATS[key] and stats or fields
    home[key] = value
  end
  for stat, value in pairs(stats) do
    if type(value) ~= "number" then
      game.refuse("{stat} must be a number.", { stat = stat })
    end
  end
  local is_slot_free = true
  for _, other in ipairs(owner:items()) do
    if game.fold(other.name) == game.fold(name) then
      game.refuse("{owner} already has a {item}. Choose another name.", { owner = owner, item = other })
    end
    is_slot_free = is_slot_free and not (other.equipped and other.definition.slot == definition.slot)
  end
  local item = owner:give(definition, 1, { name = name, fields = assignments.fields(definition, fields) })
  for stat, value in pairs(stats) do
    item:set_base(stat, value)
  end
  if is_slot_free then
    item:equip()
  end
  return item
end

--- Tells of a new item, which for a monster is the GM's business.
---@param ctx Context
---@param item ItemInstance
---@param figure string|number
function gear.confirm(ctx, item, figure)
  local owner = item.holder --[[@as Character]]
  local enhancement = item:stat("enhancement")
  ctx:reply(
    enhancement > 0 and "{owner} now has **{item}** ({figure}, +{enhancement} enhancement)."
      or "{owner} now has **{item}** ({figure}).",
    { owner = owner, item = item, figure = figure, enhancement = enhancement },
    { private = health.is_secret(owner) }
  )
end

return gear
