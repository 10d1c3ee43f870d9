-- Making weapons and armor.
local health = require("core.lib.health")
local weapons = require("tracker.lib.weapons")

local gear = {}

--- Whether text is dice of the plain kind that a weapon has: `1d8`, `2d6+1` or `3`.
---@param text string
---@return boolean
function gear.is_dice(text)
  local dice = text:lower():gsub("[+-]%d%d?%d?$", "")
  return dice:match("^%d%d?%d?$") ~= nil
    or dice:match("^d[1-9]%d?%d?$") ~= nil
    or dice:match("^[1-9]%d?d[1-9]%d?%d?$") ~= nil
end

--- Gives a character a new item, equipped if its slot is free, or changes the one of that name.
---@param owner Character
---@param kind string
---@param name string
---@param given Values Its own stats and its fields, as typed.
---@return ItemInstance
function gear.make(owner, kind, name, given)
  return weapons.put_item(owner, game.definition("item", kind), name, given)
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
