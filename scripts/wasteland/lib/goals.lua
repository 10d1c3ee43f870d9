-- A survivor's goals. They can be reached in any order, and the first that is left is shown.
local goals = {}

local GOALS = {
  { id = "search", text = "Search the camp's locker for supplies." },
  { id = "fight", text = "Travel to the Old Highway and win a fight." },
  { id = "treat", text = "Treat an affliction: a bandage stops Bleeding." },
  { id = "mine", text = "Find a pickaxe at the Quarry, and mine some scrap." },
  { id = "trade", text = "Trade scrap with Mara at the camp." },
  { id = "learn", text = "Learn a perk from Mara, a book or another survivor." },
  { id = "radio", text = "Take the Radio Valve from the Warden in the Bunker, and use it at the camp." },
}

--- As it is written, for `game.term`.
---@param character Character
---@return string
function goals.current(character)
  local reached = character.data.goals or {}
  for _, goal in ipairs(GOALS) do
    if not reached[goal.id] then
      return goal.text
    end
  end
  return "Help is on its way. Stay alive, and keep the others alive."
end

---@param character Character
---@param id string
function goals.reach(character, id)
  local before = character.data.goals or {}
  if before[id] or character.player == nil then
    return
  end
  local shown, reached = goals.current(character), { [id] = true }
  for other in pairs(before) do
    reached[other] = true
  end
  character.data.goals = reached
  if goals.current(character) ~= shown then
    character:tell("✅ Goal reached: {goal}", { goal = game.term(shown) })
  end
end

return goals
