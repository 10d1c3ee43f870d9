-- What the dead leave behind.
local corpses = {}

local MOST_IN_A_PLACE = 100
local LONGEST_NAME = 32

--- What to call it in a message.
---@param corpse ItemInstance
---@return Text|ItemInstance
function corpses.name(corpse)
  return corpse.fields.title or corpse
end

--- Leaves a corpse that holds everything the character carried.
---@param character Character
---@return ItemInstance
function corpses.leave(character)
  local older = character.place:items("corpse")
  if #older >= MOST_IN_A_PLACE then
    older[1]:delete()
  end
  local title = game.text("{name}'s corpse", { name = character.name })
  local name = utf8.len(tostring(title)) <= LONGEST_NAME and tostring(title) or character.name
  local corpse = character.place:give("corpse", 1, { name = name, fields = { title = title } })
  for _, item in ipairs(character:items()) do
    item:move(corpse)
  end
  corpse.data.player = character.player and character.player.id
  character.data.corpse = corpse
  corpse:set_timer("decay")
  return corpse
end

return corpses
