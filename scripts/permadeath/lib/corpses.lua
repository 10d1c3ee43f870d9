-- What the dead leave behind.
local corpses = {}

local MOST_IN_A_PLACE = 100
local LONGEST_NAME = 32

---@param character Character
---@return string
local function corpse_name(character)
  local name = tostring(game.text("{name}'s corpse", { name = character }))
  return utf8.len(name) <= LONGEST_NAME and name or character.name
end

--- Leaves a corpse that holds everything the character carried.
---@param character Character
---@return ItemInstance
function corpses.leave(character)
  local older = character.place:items("corpse")
  if #older >= MOST_IN_A_PLACE then
    older[1]:delete()
  end
  local corpse = character.place:give("corpse", 1, { name = corpse_name(character) })
  for _, item in ipairs(character:items()) do
    item:move(corpse)
  end
  corpse.data.player = character.player and character.player.id
  corpse:set_timer("decay")
  return corpse
end

return corpses
